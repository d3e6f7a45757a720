//! The types of the builtins and of the commonest library functions.

use rustpython_ast::Operator;

use super::Type;

const FUNCTIONS: &str = "__import__ abs aiter all anext any ascii bin breakpoint callable chr compile delattr dir divmod \
    enumerate eval exec exit filter format getattr globals hasattr hash help hex id input isinstance issubclass iter len \
    locals map max min next oct open ord pow print quit repr reversed round setattr sorted sum vars zip";
const CLASSES: &str = "bool bytearray bytes classmethod complex dict float frozenset int list memoryview object property \
    range set slice staticmethod str super tuple type BaseException BaseExceptionGroup Exception ExceptionGroup \
    GeneratorExit KeyboardInterrupt StopAsyncIteration StopIteration SystemExit";

/// By result, the functions and methods whose result does not depend on their arguments.
const RESULTS: [(&str, &str); 6] = [
    ("bool", "all any callable hasattr isinstance issubclass math.isclose math.isfinite math.isinf math.isnan"),
    (
        "int",
        "hash id len ord math.ceil math.comb math.factorial math.floor math.gcd math.isqrt math.lcm math.perm \
         math.trunc random.getrandbits random.randint random.randrange",
    ),
    ("float", "random.random random.uniform time.monotonic time.perf_counter time.time"),
    ("str", "ascii bin chr format hex input oct repr"),
    ("None", "delattr exec print setattr"),
    ("dict", "globals locals vars"),
];
const METHOD_RESULTS: [(&str, &str); 5] = [
    ("bool", "endswith startswith"),
    ("int", "bit_count bit_length count find index rfind rindex"),
    ("str", "decode hex"),
    ("bytes", "encode to_bytes"),
    ("None", "add append clear discard extend insert remove reverse sort update"),
];
const NUMBERS: [&str; 4] = ["bool", "int", "float", "complex"];

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

fn fixed_result(table: &[(&str, &str)], name: &str) -> Option<Type> {
    table.iter().find(|(_, names)| lists(names, name)).map(|(result, _)| Type::named(result))
}

fn is_class(name: &str) -> bool {
    lists(CLASSES, name) || name.ends_with("Error") || name.ends_with("Warning")
}

/// By PEP 484, an int will do for a float, and either for a complex.
pub(super) fn accepted_classes(class: &str) -> Option<Vec<&str>> {
    match class {
        "None" => Some(vec!["NoneType"]),
        "float" => Some(vec!["float", "int"]),
        "complex" => Some(vec!["complex", "float", "int"]),
        _ => lists(CLASSES, class).then(|| vec![class]),
    }
}

/// The type of a name that the program does not bind.
pub(super) fn of_name(name: &str) -> Type {
    match name {
        "__name__" | "__file__" => Type::named("str"),
        _ if lists(FUNCTIONS, name) || is_class(name) => Type::External(format!("builtins.{name}")),
        _ if ["nondet_", "__ESBMC_", "__VERIFIER_"].iter().any(|prefix| name.starts_with(prefix)) => {
            Type::External(format!("esbmc.{name}"))
        }
        _ => Type::Unknown,
    }
}

pub(super) fn of_external(path: String) -> Type {
    if lists("math.e math.inf math.nan math.pi math.tau", &path) { Type::named("float") } else { Type::External(path) }
}

pub(super) fn of_call(path: &str, arguments: &[Type], item_of: impl Fn(&Type) -> Type) -> Type {
    let name = path.strip_prefix("builtins.").unwrap_or(path);
    let first = arguments.first().cloned().unwrap_or(Type::Unknown);
    let iterator = |item| Type::generic("Iterator", vec![item]);
    match (name, path.split_once("nondet_")) {
        _ if let Some(result) = fixed_result(&RESULTS, name) => result,
        (_, Some((_, class))) if is_class(class) => Type::named(class),
        ("abs", _) => first,
        ("round", _) if arguments.len() == 1 => Type::named("int"),
        ("round", _) => first,
        ("min" | "max", _) if arguments.len() > 1 => Type::union(arguments.iter().cloned()),
        ("min" | "max" | "next" | "random.choice", _) => item_of(&first),
        ("sum", _) => item_of(&first).map(|item| of_operator(item, Operator::Add, item)),
        ("sorted" | "list", _) => Type::generic("list", vec![item_of(&first)]),
        ("set" | "frozenset", _) => Type::generic(name, vec![item_of(&first)]),
        ("iter" | "reversed", _) => iterator(item_of(&first)),
        ("enumerate", _) => iterator(Type::generic("tuple", vec![Type::named("int"), item_of(&first)])),
        ("zip", _) => iterator(Type::generic("tuple", arguments.iter().map(item_of).collect())),
        ("map" | "filter", _) => iterator(Type::Unknown),
        ("divmod", _) => Type::generic("tuple", vec![Type::union(arguments.iter().cloned()); 2]),
        ("math.frexp" | "math.modf" | "math.prod" | "math.sumprod" | "type", _) => Type::Unknown,
        _ if name.starts_with("math.") => Type::named("float"),
        _ if is_class(name) || path.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase)) => {
            Type::named(name)
        }
        _ => Type::Unknown,
    }
}

pub(super) fn of_method_call(receiver: &Type, name: &str, arguments: &[Type]) -> Type {
    let Type::Named(class, inner) = receiver else { return Type::Unknown };
    if !lists(CLASSES, class) {
        return Type::Unknown;
    }
    let argument = |index: usize| inner.get(index).cloned().unwrap_or(Type::Unknown);
    let iterable = |item| Type::generic("Iterable", vec![item]);
    match (class.as_str(), name) {
        _ if let Some(result) = fixed_result(&METHOD_RESULTS, name) => result,
        _ if name.starts_with("is") => Type::named("bool"),
        ("str" | "bytes", "split" | "rsplit" | "splitlines") => Type::generic("list", vec![receiver.clone()]),
        ("str" | "bytes", "partition" | "rpartition") => Type::generic("tuple", vec![receiver.clone(); 3]),
        ("str" | "bytes", _) | (_, "copy" | "union" | "intersection" | "difference") => receiver.clone(),
        ("list" | "set", "pop") => argument(0),
        ("dict", "pop" | "setdefault") => argument(1),
        ("dict", "get") => Type::union([argument(1), arguments.get(1).cloned().unwrap_or(Type::named("None"))]),
        ("dict", "keys") => iterable(argument(0)),
        ("dict", "values") => iterable(argument(1)),
        ("dict", "items") => iterable(Type::generic("tuple", inner.clone())),
        _ => Type::Unknown,
    }
}

pub(super) fn of_item(iterable: &Type, index: Option<usize>) -> Type {
    let Type::Named(class, inner) = iterable else { return Type::Unknown };
    match (class.as_str(), &inner[..]) {
        ("str", _) => iterable.clone(),
        ("bytes" | "bytearray" | "range", _) => Type::named("int"),
        (_, []) => Type::Unknown,
        ("tuple", [item, more]) if more.is("...") => item.clone(),
        ("tuple", items) => {
            index.and_then(|index| items.get(index).cloned()).unwrap_or_else(|| Type::union(inner.clone()))
        }
        (_, [item, ..]) => item.clone(),
    }
}

pub(super) fn of_operator(left: &Type, operator: Operator, right: &Type) -> Type {
    let rank = |operand: &Type| NUMBERS.iter().position(|class| operand.is(class));
    let is_sequence = |operand: &Type| ["str", "bytes", "list"].iter().any(|class| operand.is(class));
    match (rank(left), operator, rank(right)) {
        (Some(0), Operator::BitAnd | Operator::BitOr | Operator::BitXor, Some(0)) => left.clone(),
        (Some(left), Operator::Div, Some(right)) => Type::named(NUMBERS[left.max(right).max(2)]),
        (Some(left), _, Some(right)) => Type::named(NUMBERS[left.max(right).max(1)]),
        (None, Operator::Mult, Some(_)) if is_sequence(left) => left.clone(),
        (Some(_), Operator::Mult, None) if is_sequence(right) => right.clone(),
        _ if left.is("tuple") => Type::named("tuple"),
        _ => match left {
            Type::Named(class, _) if right.is(class) && lists(CLASSES, class) => {
                Type::union([left.clone(), right.clone()])
            }
            _ => Type::Unknown,
        },
    }
}

pub(super) fn operator_method(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "__add__",
        Operator::Sub => "__sub__",
        Operator::Mult => "__mul__",
        Operator::MatMult => "__matmul__",
        Operator::Div => "__truediv__",
        Operator::Mod => "__mod__",
        Operator::Pow => "__pow__",
        Operator::LShift => "__lshift__",
        Operator::RShift => "__rshift__",
        Operator::BitOr => "__or__",
        Operator::BitXor => "__xor__",
        Operator::BitAnd => "__and__",
        Operator::FloorDiv => "__floordiv__",
    }
}
