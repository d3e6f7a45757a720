"""The arguments of a subscripted type: counting, printing and substituting them."""

from typing import Any

import _prim

from .aliases import _GenericAlias, _UnionGenericAlias


def is_builtin(value: object, name: str) -> bool:
    """Tell a `GenericAlias` or a `UnionType` without loading its class."""
    for cls in _prim.type_of(value).__mro__:
        if cls.__name__ == name and cls.__module__ == "types":
            return True
    return False


def union_members(value: Any) -> Any:
    """Return the members of either kind of union, or `None` for anything else."""
    if _prim.is_instance(value, _UnionGenericAlias) or is_builtin(value, "UnionType"):
        return value.__args__
    return None


def _kind(value: object) -> str:
    cls = _prim.type_of(value)
    return cls.__name__ if cls.__module__ == "typing" else ""


def free_parameters(arguments: Any) -> tuple[Any, ...]:
    """List the type variables in some arguments, in order of first appearance."""
    found: list[Any] = []
    for argument in arguments:
        if _prim.is_instance(argument, type):
            continue
        if _prim.is_instance(argument, (tuple, list)):
            inner = free_parameters(argument)
        elif hasattr(argument, "__typing_subst__"):
            inner = (argument,)
        else:
            inner = getattr(argument, "__parameters__", ())
        for parameter in inner:
            if parameter not in found:
                _prim.list_append(found, parameter)
    return _prim.to_tuple(found)


def check_count(generic: object, given: int, least: int, most: int) -> None:
    if most == 0:
        raise TypeError(f"{generic} is not a generic class")
    if given > most:
        raise TypeError(f"Too many arguments for {generic}; actual {given}, expected {most}")
    if given < least:
        wanted = str(most) if least == most else f"at least {least}"
        raise TypeError(f"Too few arguments for {generic}; actual {given}, expected {wanted}")


def match_parameters(generic: Any, arguments: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """Give each parameter of a generic its share of the arguments. Only a `TypeVarTuple` takes other than one."""
    parameters = generic.__parameters__
    kinds = [_kind(parameter) for parameter in parameters]
    if kinds == ["ParamSpec"] and not (len(arguments) == 1 and is_parameter_list(arguments[0])):
        return [(arguments,)]
    shares = [(tuple(item) if _prim.is_instance(item, list) else item,) for item in arguments]
    if "TypeVarTuple" in kinds:
        spare = len(arguments) - len(parameters) + 1
        check_count(generic, len(arguments), len(parameters) - 1, len(arguments) + 1)
        start = kinds.index("TypeVarTuple")
        return [*shares[:start], arguments[start : start + spare], *shares[start + spare :]]
    if len(arguments) != len(parameters) or not parameters:
        required = [parameter for parameter in parameters if not parameter.has_default()]
        check_count(generic, len(arguments), len(required), len(parameters))
        shares += [(parameter.__default__,) for parameter in parameters[len(arguments) :]]
    return list(shares)


def is_parameter_list(value: Any) -> bool:
    if value is ... or _prim.is_instance(value, (tuple, list)) or _kind(value) == "ParamSpec":
        return True
    return _prim.is_instance(value, _GenericAlias) and value._name == "Concatenate"


def substitute(alias: Any, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the arguments of `alias[arguments]`."""
    shares = dict(zip(alias.__parameters__, match_parameters(alias, arguments)))
    result: list[Any] = []
    for old in alias.__args__:
        inner = free_parameters((old,))
        if not inner:
            result.append(old)
        elif inner[0] is old:
            new = shares[old][0]
            result += new if alias._name == "Callable" and isinstance(new, tuple) else (new,)
        elif _kind(inner[0]) == "TypeVarTuple" and getattr(old, "_name", None) == "Unpack":
            result += shares[inner[0]]
        elif isinstance(old, tuple):
            _prim.unsupported("substituting type variables in a list of parameters")
        else:
            result.append(old[tuple(item for parameter in inner for item in shares[parameter])])
    return tuple(result)


def type_text(value: Any) -> str:
    if isinstance(value, type):
        return value.__qualname__ if value.__module__ == "builtins" else f"{value.__module__}.{value.__qualname__}"
    if value is ...:
        return "..."
    if isinstance(value, tuple):
        return f"[{_listed(value)}]"
    if type(value).__name__ == "function":
        return value.__name__
    return repr(value)


def _listed(values: tuple[Any, ...]) -> str:
    return ", ".join([type_text(value) for value in values])


def alias_text(head: Any, name: str | None, arguments: tuple[Any, ...]) -> str:
    if name == "Optional":
        arguments = tuple([argument for argument in arguments if argument is not type(None)])
    elif name == "Callable" and not (len(arguments) == 2 and is_parameter_list(arguments[0])):
        arguments = (arguments[:-1], arguments[-1])
    return f"{'typing.' + name if name else type_text(head)}[{_listed(arguments) or '()'}]"
