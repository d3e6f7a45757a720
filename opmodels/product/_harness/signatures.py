"""Reads the parameters of functions and constructors, and evaluates annotations that are strings."""

from typing import Any

from _prim import (
    MISSING,
    compile_text,
    function_info,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    is_instance,
    load_model,
    lookup,
    type_of,
)

from .._import import is_placeholder, modules

POSITIONAL = "positional"
KEYWORD = "keyword"
VAR_POSITIONAL = "*"
VAR_KEYWORD = "**"

_MOST_WRAPPERS = 16
_MOST_HOPS = 2
_ALIASES = ("GenericAlias", "UnionType", "CallableAlias")


class Unreadable:
    """An annotation that could not be evaluated."""

    def __init__(self, detail: str) -> None:
        self.detail = detail


class Scope:
    """Where the names in an annotation are looked up, and what `Self` and type variables stand for."""

    def __init__(self, names: dict[str, Any], owner: Any = None, variables: dict[Any, Any] | None = None) -> None:
        self.names = names
        self.owner = owner
        self.variables = {} if variables is None else variables
        self.peer: Any = None
        """The class that an operand of no particular type is likely to be tested against."""
        self.local_names: dict[str, Any] = {}
        if owner is not None:
            self.local_names = {name: item for name, item in instance_dict(owner).items() if is_instance(item, type)}
            for base in owner.__mro__[-2::-1]:
                self.add_type_parameters(base)

    def add_type_parameters(self, generic: object) -> None:
        for parameter in get_attribute(generic, "__type_params__", ()):
            self.local_names[parameter.__name__] = parameter

    def resolve(self, annotation: Any) -> Any:
        """Evaluate an annotation if it is quoted."""
        for _ in range(_MOST_HOPS):
            if quoted(annotation) is not None:
                annotation = self.evaluate(quoted(annotation))
        return annotation

    def evaluate(self, source: str) -> Any:
        """Evaluate a string annotation, or give an `Unreadable`. Names that only type checkers see are found too."""
        if source.startswith("*"):
            source = f"({source},)[0]"
        try:
            return compile_text(source.strip(), "eval", self.names)(self.local_names)
        except NameError:
            pass
        except Exception as error:
            return Unreadable(f"the annotation `{source}`, which raises {type_of(error).__name__}")
        try:
            names = _checked_names(self.names, _MOST_HOPS)
            return compile_text(source.strip(), "eval", names)(_TypingFallback(self.local_names, names))
        except Exception as error:
            return Unreadable(f"the annotation `{source}`: {error}; give a type with --args")


class _TypingFallback(dict[str, Any]):
    """Local names, and those of `typing` that a comment or a docstring uses without importing them."""

    def __init__(self, local_names: dict[str, Any], names: dict[str, Any]) -> None:
        super().__init__(local_names)
        self.names = names

    def __missing__(self, name: str) -> Any:
        typing = load_model("typing")
        if name in self.names or name not in typing.__all__:
            raise KeyError(name)
        return getattr(typing, name)


def is_type(value: Any) -> bool:
    if is_placeholder(value):
        return False
    kind = type_of(value)
    return is_instance(value, type) or kind.__module__ == "typing" or kind.__name__ in _ALIASES


def quoted(annotation: Any) -> Any:
    """Give the text of a string annotation or a forward reference, and otherwise `None`."""
    if is_instance(annotation, str):
        return annotation
    return annotation.__forward_arg__ if type_of(annotation).__name__ == "ForwardRef" else None


def unpacked(annotation: Any) -> Any:
    """Give `T` for `*T` or `Unpack[T]`, and otherwise `MISSING`."""
    kind = type_of(annotation).__name__
    if kind == "GenericAlias" and annotation.__unpacked__:
        return annotation.__origin__[annotation.__args__]
    return annotation.__args__[0] if kind == "_GenericAlias" and annotation._name == "Unpack" else MISSING


def _checked_names(module_names: dict[str, Any], hops: int) -> dict[str, Any]:
    """Add what a module's `if TYPE_CHECKING:` blocks define, and what they import from such blocks of others."""
    names = dict(module_names)
    for statement in host.typing_only_imports(module_names.get("__file__")):
        try:
            compile_text(statement, "exec", names)(names)
        except ImportError as error:
            source = modules.get(error.name or "")
            if hops > 0 and source is not None and not is_placeholder(source):
                names = _checked_names(instance_dict(source), hops - 1) | names
        except Exception:
            continue
    return names


class Parameter:
    """`annotation` and `default` may be `MISSING`. `home` names the function or the class that has it."""

    function: Any = None
    home = ""

    def __init__(self, name: str, kind: str, annotation: Any, default: Any, scope: Scope) -> None:
        self.name = name
        self.kind = kind
        self.annotation = annotation
        self.default = default
        self.scope = scope
        self.is_positional_only = False


def is_function(value: object) -> bool:
    return bool(type_of(value).__name__ == "function")


def unwrap(value: Any, name: str) -> Any:
    """Find the function that was defined as `name`, under any decorators. Gives `None` when there is none."""
    pending = [value]
    first = None
    for _ in range(_MOST_WRAPPERS):
        if not pending:
            break
        value = pending.pop(0)
        inner = get_attribute(value, "__func__", None) or get_attribute(value, "__wrapped__", None)
        if inner is not None:
            pending.insert(0, inner)
        elif is_function(value):
            info = function_info(value)
            if info["name"] == name:
                return value
            first = first or value
            contents = [get_slot(cell, "contents") for cell in info["closure"] or ()]
            pending += [item for item in contents if item is not MISSING and callable(item)]
        elif _is_partial(value):
            pending.insert(0, value.func)
        elif not is_instance(value, type):
            pending += [it for it in (instance_dict(value) or {}).values() if is_function(it) or _is_partial(it)]
    return first


def _is_partial(value: object) -> bool:
    return bool(type_of(value).__name__ == "partial" and type_of(value).__module__ == "functools")


def scope_of_function(function: Any, owner: Any, variables: dict[Any, Any] | None) -> Scope:
    scope = Scope(function_info(function)["globals"], owner, variables)
    scope.add_type_parameters(function)
    return scope


def parameters_of(function: Any, owner: Any = None, variables: dict[Any, Any] | None = None) -> list[Parameter]:
    info = function_info(function)
    scope = scope_of_function(function, owner, variables)
    # A library that generates a function assigns its annotations afterwards.
    annotations = info["annotations"] or (function.__annotations__ if info["file"].startswith("<") else {})
    positional = info["positional"]
    defaults = dict(zip(positional[::-1], (info["defaults"] or ())[::-1], strict=False))
    defaults.update(info["keyword_defaults"] or {})
    kinds = [(name, POSITIONAL) for name in positional]
    kinds.append((info["var_positional"], VAR_POSITIONAL))
    kinds += [(name, KEYWORD) for name in info["keyword_only"]]
    kinds.append((info["var_keyword"], VAR_KEYWORD))
    parameters = [
        Parameter(name, kind, annotations.get(name, MISSING), defaults.get(name, MISSING), scope)
        for name, kind in kinds
        if name is not None
    ]
    for parameter in parameters:
        parameter.function, parameter.home = function, function_key(function)
    for parameter in parameters[: info["positional_only"]]:
        parameter.is_positional_only = True
    return parameters


def function_key(function: Any) -> str:
    info = function_info(function)
    return f"{info['module']}:{info['qualname']}:{info['line']}"


def scope_of(cls: Any, variables: dict[Any, Any] | None = None) -> Scope:
    module = modules.get(cls.__module__)
    return Scope({} if module is None else instance_dict(module), cls, variables)


def inherited_variables(cls: Any, base: Any, variables: dict[Any, Any] | None) -> dict[Any, Any] | None:
    """Give what the type variables of a base stand for, as in `class Names(Box[str])`."""
    for written in () if cls is base else instance_dict(cls).get("__orig_bases__", cls.__bases__):
        parent = get_attribute(written, "__origin__", written)
        if is_instance(parent, type) and base in parent.__mro__:
            pairs = zip(get_attribute(parent, "__parameters__", ()), get_attribute(written, "__args__", ()))
            scope = scope_of(cls, variables)
            return inherited_variables(parent, base, {variable: (given, scope) for variable, given in pairs})
    return variables


def annotated_fields(cls: Any, variables: dict[Any, Any] | None = None) -> list[Parameter]:
    """List the attributes that the class and its bases annotate, the bases' first."""
    fields = {}
    for base in cls.__mro__[::-1]:
        annotations: Any = None if base.__module__ == "builtins" else get_attribute(base, "__annotations__", None)
        if is_instance(annotations, dict):
            scope = scope_of(base, inherited_variables(cls, base, variables))
            for name, annotation in annotations.items():
                fields[name] = Parameter(name, KEYWORD, annotation, lookup(cls, name), scope)
                fields[name].home = f"{base.__module__}:{base.__qualname__}"
    return list(fields.values())


def constructor_parameters(cls: Any, variables: dict[Any, Any] | None = None) -> list[Parameter] | None:
    """List what calling a class takes, or give `None` when it has no constructor but `object`'s."""
    for base in cls.__mro__[:-1]:
        members = instance_dict(base)
        for name in ("__init__", "__new__"):
            function = unwrap(members[name], name) if name in members else None
            if function is not None and _is_written(function, members):
                return parameters_of(function, cls, inherited_variables(cls, base, variables))[1:]
        if "__dataclass_fields__" in members and "__init__" in members:
            return _dataclass_parameters(base, inherited_variables(cls, base, variables))
        if "_fields" in members and is_instance(base, type) and issubclass(base, tuple):
            fields = {field.name: field for field in annotated_fields(base, variables)}
            untyped = Scope({})
            listed = [fields.get(name) or Parameter(name, KEYWORD, MISSING, MISSING, untyped) for name in base._fields]
            for parameter in listed:
                parameter.default = members.get("_field_defaults", {}).get(parameter.name, MISSING)
            return listed
    return None


def _is_written(function: Any, members: Any) -> bool:
    """Tell a constructor of the user's or a library's from one that a model supplies or generates."""
    info = function_info(function)
    has_fields = "__dataclass_fields__" in members or "_fields" in members
    return info["origin"] != "model" and not (has_fields and info["file"].startswith("<"))


def _dataclass_parameters(cls: Any, variables: dict[Any, Any] | None) -> list[Parameter]:
    parameters = []
    for parameter in annotated_fields(cls, variables):
        field = cls.__dataclass_fields__.get(parameter.name)
        if field is not None and field.init and not is_class_variable(parameter.annotation):
            parameter.default = MISSING if field.default is load_model("dataclasses").MISSING else field.default
            parameters.append(parameter)
    return parameters


def is_class_variable(annotation: Any) -> bool:
    if is_instance(annotation, str):
        return bool(annotation.partition("[")[0].rpartition(".")[2] == "ClassVar")
    form = get_attribute(annotation, "__origin__", annotation)
    return not is_instance(form, type) and form is load_model("typing").ClassVar
