//! What the builtins, and the models that only compute, do to their arguments. Other models are followed as code.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Summary {
    /// Calls no method, and gives a scalar.
    Inspects,
    /// May call special methods, and gives nothing that can be changed.
    Reads,
    /// Gives a part of the first argument, a later argument, or a new container of those.
    Derives,
    /// The same, or the first argument itself.
    Selects,
    /// Passes the items of some arguments to others.
    Maps,
    /// Changes the first argument, which may keep the others.
    Changes,
    /// May do anything to its arguments.
    Keeps,
    /// Makes the second argument a virtual subclass.
    Registers,
    GetsAttribute,
    SetsAttribute,
    DeletesName,
    Type,
    Vars,
    Super,
    Manages,
    DefinesClass,
    Globals,
    WithLocals,
    Executes,
    Imports {
        gives_top: bool,
    },
    Resolves,
    ImportsAll,
}

/// The models whose functions give texts, numbers and objects that never change.
const OF_VALUES: &str = "_text _math binascii cmath codecs datetime fractions math os.path pathlib platform re time \
    unicodedata uuid zlib zoneinfo";
/// The models whose objects do not change, or only in ways that a program cannot tell.
const WITH_PLAIN_CLASSES: &str = "abc collections.abc datetime enum fractions logging numbers pathlib re threading \
    _thread types typing uuid zoneinfo";
const OF_TYPES: &str = "_abstract _enum _typing copy enum inspect numbers threading types typing";
const REPORTING: &str = "critical debug error exception getLogger info isEnabledFor log warn warning";

const INSPECTING: &str = "callable exception_matches first_placeholder id identity is_concrete is_instance \
    is_subclass is_symbolic_run isinstance isinstance_ issubclass note blocked unsupported limit";
const READING: &str = "__contains__ all any ascii bin bool bytes chr complex count float format format_field hasattr \
    hash hash_of hex index int isdisjoint issubset issuperset len length oct ord print range repr same str to_index";
const SELECTING: &str = "__enter__ choose exact lookup memoryview special";
const MAPPING: &str = "build_list concretize each filter iter iterate lazy map max min sorted";
const CHANGING: &str = "__delitem__ __iadd__ __iand__ __imul__ __init__ __ior__ __isub__ __ixor__ __setitem__ \
    __setstate__ add add_note append clear difference_update discard extend insert intersection_update list_append \
    list_replace list_truncate merge_keywords pop popitem remove reverse setdefault sort symmetric_difference_update \
    table_clear table_pop table_replace table_set update update_dict update_set";
const KEEPING: &str =
    "attempt box classmethod instantiate new_class new_object property resume send staticmethod throw";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|each| each == word)
}

/// Whether a module is one of a list, or inside one.
fn is_within(list: &str, module: &str) -> bool {
    list.split(' ').any(|each| module.strip_prefix(each).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
}

pub(super) fn of_builtin(name: &str) -> Summary {
    match name {
        "getattr" | "get_attribute" | "get_slot" | "generic_get" | "import_member" => Summary::GetsAttribute,
        "setattr" | "delattr" | "set_attribute" | "delete_attribute" | "generic_set" | "generic_delete"
        | "object_set" | "object_delete" => Summary::SetsAttribute,
        "set_slot" | "__setattr__" | "__delattr__" => Summary::SetsAttribute,
        "delete_name" => Summary::DeletesName,
        "type" | "type_of" => Summary::Type,
        "vars" | "instance_dict" => Summary::Vars,
        "super" => Summary::Super,
        "context_methods" => Summary::Manages,
        "build_class" | "__build_class__" => Summary::DefinesClass,
        "globals" | "globals_of_caller" => Summary::Globals,
        "call_with_locals" => Summary::WithLocals,
        "exec" | "eval" => Summary::Executes,
        "import_name" | "__import__" => Summary::Imports { gives_top: true },
        "import_from" | "import_module" | "load_model" => Summary::Imports { gives_top: false },
        "absolute_name" => Summary::Resolves,
        "import_star" => Summary::ImportsAll,
        _ if is_in(INSPECTING, name) => Summary::Inspects,
        _ if is_in(READING, name) => Summary::Reads,
        _ if is_in(SELECTING, name) => Summary::Selects,
        _ if is_in(MAPPING, name) => Summary::Maps,
        _ if is_in(CHANGING, name) => Summary::Changes,
        _ if is_in(KEEPING, name) => Summary::Keeps,
        _ => Summary::Derives,
    }
}

/// `file` is the model's name in angle brackets. `None` when its code must be followed.
pub(super) fn of_model(file: &str, name: &str) -> Option<Summary> {
    let module = file.trim_matches(['<', '>']);
    Some(match module {
        "_builtins.strings" | "_builtins.bytestrings" | "_builtins.ints" | "_builtins.floats" => Summary::Reads,
        "_unmodelled" => Summary::Keeps,
        "abc" if name == "register" => Summary::Registers,
        "abc" => Summary::Selects,
        _ if is_within("_builtins _runtime _import importlib", module) => of_builtin(name),
        "_world.process" if is_in("__contains__ __getitem__ get", name) => Summary::Derives,
        _ if is_within("_harness _world", module) => Summary::Keeps,
        _ if is_within("logging warnings", module) && is_in(REPORTING, name) => Summary::Reads,
        _ if is_within(OF_VALUES, module) && name.starts_with("sub") => Summary::Maps,
        _ if is_within(OF_VALUES, module) => Summary::Reads,
        _ if is_within(OF_TYPES, module) && name != "start" => Summary::Selects,
        _ => return None,
    })
}

/// A class that [`has_plain_classes`] covers, or a builtin one.
pub(super) fn of_class(name: &str) -> Summary {
    match of_builtin(name) {
        Summary::Derives if name.starts_with(char::is_uppercase) => Summary::Keeps,
        summary => summary,
    }
}

pub(super) fn has_plain_classes(module: &str) -> bool {
    is_within(WITH_PLAIN_CLASSES, module) || is_within("_abstract _enum _typing", module)
}

/// Whether a special method may run when its instance is only an operand.
pub(super) fn is_consulted(name: &str) -> bool {
    const OTHERS: &str = "__call__ __class_getitem__ __del__ __delattr__ __delete__ __enter__ __exit__ __get__ \
        __init_subclass__ __new__ __post_init__ __set__ __set_name__ __setattr__ __annotations__ __dict__ __doc__ \
        __slots__ __match_args__ __dataclass_fields__ __dataclass_params__ __orig_bases__ __parameters__ __weakref__";
    name.starts_with("__") && name.ends_with("__") && !is_in(OTHERS, name) && !is_in(CHANGING, name)
}
