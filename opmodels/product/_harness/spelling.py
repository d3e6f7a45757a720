"""Writes a concrete input as an expression that CPython evaluates in the scope of the verified module."""

from collections.abc import Callable
from typing import Any

from _prim import builtin_names, host, identity, instance_dict, is_fuzzed_run, is_instance, type_of

from .._import import is_placeholder
from .draws import is_replay
from .registry import speller_of
from .rendering import is_unknown_input, render

_scope: dict[str, Any] = {}
_recipes: dict[int, tuple[object, str]] = {}
_variables: list[str] = []
_RESERVED = (
    "aio and as assert async await break class continue def del elif else except finally for from global if import in "
    "is item lambda manager new nonlocal not or pass raise return try while with yield"
).split()

_LONGEST_LITERAL = 24

_HOLE = "\x01"
"""Stands on both sides of an index into `_holes`, in a sketch. `repr` writes no such character."""
_holes: list[Callable[[], str]] = []
_told: dict[str | None, str] = {}
"""The sketch of each argument that the driver has been told, and under `None` that of the call."""


def set_scope(scope: dict[str, Any]) -> None:
    global _scope
    _scope = scope


def is_spelled() -> bool:
    """Tell whether the run writes down its inputs. All work that only serves that asks here."""
    return is_replay() and not is_fuzzed_run()


def spelled[T](value: T, write: Callable[[], str]) -> T:
    """Give back an object that was just built. `write` gives the expression for it, and is called only if need be."""
    return remember(value, write()) if is_spelled() else value


def remember[T](value: T, expression: str) -> T:
    """Record the expression that made an object, since its state does not tell what its constructor was given."""
    _recipes[identity(value)] = (value, expression)
    return value


def open_ended[T](value: T, write: Callable[[], str]) -> T:
    """As `spelled`, for an input that is still drawn while it is used. Call `retell` when `write` would say more."""
    if is_spelled():
        remember(value, f"{_HOLE}{len(_holes)}{_HOLE}")
        _holes.append(write)
    return value


def name_object(value: Any, hint: str) -> str:
    """Give an object a variable that hides no other name, and return the expression that assigns it."""
    name = "".join([("_" if at and it.isupper() and hint[at - 1].islower() else "") + it for at, it in enumerate(hint)])
    name = name.lower().strip("_") if hint.isidentifier() and hint.strip("_")[:1].isalpha() else "it"
    while name in _scope or name in _variables or name in _RESERVED or name in builtin_names():
        name += "_"
    _variables.append(name)
    assignment = f"{name} := {sketch(value)}"
    remember(value, name)
    return assignment


def tell_argument(name: str, text: str) -> None:
    _told[name] = text
    host.tell_argument(name, _filled(text))


def tell_call(text: str) -> None:
    _told[None] = text
    host.tell_call(_filled(text))


def retell() -> None:
    for name, text in list(_told.items()):
        if name is None:
            tell_call(text)
        else:
            tell_argument(name, text)


def _filled(text: str) -> str:
    if _HOLE not in text:
        return text
    return "".join([_filled(_holes[int(part)]()) if at % 2 else part for at, part in enumerate(text.split(_HOLE))])


def spell(value: Any) -> str:
    return _filled(sketch(value))


def sketch(value: Any) -> str:
    """Write a part of a larger expression. What is still being drawn stays a hole until the driver is told."""
    if is_unknown_input(value):
        return render(value)
    cls = type_of(value)
    if cls is float:
        return _spell_float(value)
    if cls is complex:
        return f"complex({_spell_float(value.real)}, {_spell_float(value.imag)})"
    if cls in (str, bytes, list) and len(value) > _LONGEST_LITERAL:
        return _spell_long(value)
    if cls is bytearray and len(value) > _LONGEST_LITERAL:
        return f"bytearray({_spell_long(bytes(value))})"
    if value is None or value is ... or cls in (bool, int, str, bytes, bytearray, range, slice):
        return repr(value)
    if cls is list:
        return f"[{_spell_all(value)}]"
    if cls is tuple:
        return f"({_spell_all(value)}{',' if len(value) == 1 else ''})"
    if cls is set:
        return "{" + _spell_all(value) + "}" if value else "set()"
    if cls is frozenset:
        return "frozenset({" + _spell_all(value) + "})" if value else "frozenset()"
    if cls is dict:
        return "{" + ", ".join([f"{sketch(key)}: {sketch(item)}" for key, item in value.items()]) + "}"
    if is_instance(value, type):
        return spell_class(value)
    recipe = _recipes.get(identity(value))
    if recipe is not None:
        return recipe[1]
    if hasattr(cls, "__members__"):
        return _spell_member(value)
    return (speller_of(cls) or _spell_other)(value)


def _spell_long(value: Any) -> str:
    """Write a long sequence by its pattern, if it has one."""
    is_list = type_of(value) is list
    items = [sketch(item) for item in value] if is_list else value

    def literal(end: int) -> str:
        return f"[{', '.join(items[:end])}]" if is_list else repr(value[:end])

    # A repeated list would share its items, which only immutable ones can bear.
    if is_list and not all([type_of(item) in (bool, int, float, str, bytes) for item in value]):
        return f"[{items[0]} for _ in range({len(items)})]" if _is_one_call(items) else literal(len(items))
    for period in (1, 2, 256):
        if 2 * period <= len(items) and items[period:] == items[:-period]:
            count, rest = divmod(len(items), period)
            return f"{literal(period)} * {count}" + (f" + {literal(rest)}" if rest else "")
    if is_list and all([type_of(item) is int for item in value]) and "list" not in _scope and "range" not in _scope:
        first, step = value[0], value[1] - value[0]
        if step != 0 and value == list(range(first, first + step * len(value), step)):
            return f"list({range(first, first + step * len(value), step)!r})"
    return literal(len(items))


def _is_one_call(items: list[str]) -> bool:
    return items[1:] == items[:-1] and ":=" not in items[0] and _HOLE not in items[0] and "range" not in _scope


def _spell_other(value: Any) -> str:
    """A default or a `Literal` may be any object."""
    for name, item in _scope.items():
        if not is_placeholder(item) and item is value:
            return name
    return spell_class(value) if callable(value) and hasattr(value, "__qualname__") else render(value)


def spell_call(callee: str, arguments: list[Any], keywords: dict[str, Any]) -> str:
    parts = [sketch(argument) for argument in arguments]
    parts += [f"{name}={sketch(argument)}" for name, argument in keywords.items()]
    return f"{callee}({', '.join(parts)})"


def spell_class(cls: Any) -> str:
    """Name a class by the shortest route from the module's globals."""
    name: str = cls.__qualname__
    if identity(cls) in _recipes:
        return _recipes[identity(cls)][1]
    if _scope.get(name) is cls:
        return name
    scope = {alias: value for alias, value in _scope.items() if not is_placeholder(value)}
    for alias, value in scope.items():
        if value is cls:
            return alias
    module = cls.__module__
    if module == "builtins" or module == _scope.get("__name__"):
        return name
    outermost = name.partition(".")[0]
    for alias, value in scope.items():
        if value is scope.get(outermost) and is_instance(value, type) and value.__module__ == module:
            return name
        if type_of(value).__name__ == "module" and instance_dict(value).get("__name__") == module:
            return f"{alias}.{name}"
    if "." in module:
        return f"__import__({module!r}, fromlist=['_']).{name}"
    return f"__import__({module!r}).{name}"


def _spell_all(items: Any) -> str:
    return ", ".join([sketch(item) for item in items])


def _spell_float(value: float) -> str:
    text = repr(value)
    return f"float({text!r})" if text in ("nan", "inf", "-inf") else text


def _spell_member(member: Any) -> str:
    cls = type_of(member)
    name = member._name_
    if is_instance(name, str) and name.isidentifier() and name not in ("None", "True", "False"):
        return f"{spell_class(cls)}.{name}"
    return f"{spell_class(cls)}({sketch(member._value_)})"
