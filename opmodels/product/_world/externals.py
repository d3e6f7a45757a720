"""`--externals arbitrary`: a function that cannot be followed is an input, like a callback.

Its type comes from a stub, from `services`, or else from how its result is used. A counterexample shows it as
`externals['module.function']`, by which `checker/src/confirm/outside.py` puts it in place.
"""

from typing import Any

from _prim import (
    MISSING,
    blocked,
    get_slot,
    host,
    identity,
    is_instance,
    is_stand_in,
    note,
    type_of,
    unsupported,
)

from .._harness.callbacks import any_function, observers
from .._harness.places import Place
from .._harness.signatures import Scope, is_function
from .._harness.spelling import is_spelled, sketch, tell_argument
from .._import import placeholders
from . import allow, services, stubs

_SCALARS = (type(None), bool, int, float, complex, str, bytes, range)
_WRITTEN = ("BufferedWriter", "BytesIO", "bytearray", "memoryview", "method", "partial")
"""The classes, beside functions, of what even a client of a service may change or call."""
_CHAINED = 6
"""Calls chain further than data nests, so the guesses at a result's type go this many steps deeper."""

_functions: dict[str, Any] = {}
"""In a run that spells its inputs, those that have been called."""
_called: dict[str, None] = {}
_exceptions: dict[str, Any] = {}


def member(parent: Any, name: str) -> Any:
    """Give an attribute of a module that is not analysed."""
    path, module, _ = get_slot(parent, "stands_for")
    path += "." + name
    declared = stubs.declaration(path)
    if is_instance(declared, type) and issubclass(declared, BaseException):
        return declared
    if declared is MISSING:
        note("assumption", f"'{module}' has each name that the program asks of it")
    return _exceptions.get(path) or placeholders.part_of(parent, name)


def call(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if host.entry() in ("examples", "equivalence"):
        blocked(f"calling {name}, whose outcome cannot be arbitrary here")
    allow(f"calling {name}")
    _called[name] = None
    function = _functions.get(name)
    if function is None:
        returns, scope = stubs.result_of(name) or (services.RESULTS.get(name, MISSING), Scope({}))
        place = Place(name, scope)
        place.level = -_CHAINED
        function = any_function(returns, place)
        if is_spelled():
            _functions[name] = function
            tell_argument(f"externals[{name!r}]", sketch(function))
    return function(*arguments, **keywords)


def _check_arguments(function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any], *outcome: Any) -> None:
    """Hear of each call of a callback, as which the methods of an external's results are built too."""
    name, given = get_slot(function, ".callback"), [*arguments, *keywords.values()]
    if name in _called and not (_are_read(given) if services.is_service(name) else _are_immutable(given)):
        unsupported(f"giving {name}, or an object from it, something that it may change or call")


observers.append(_check_arguments)


def _are_read(values: list[Any]) -> bool:
    return all([is_stand_in(it) or not (is_function(it) or type_of(it).__name__ in _WRITTEN) for it in values])


def _are_immutable(values: Any) -> bool:
    return all([_are_immutable(it) if type_of(it) in (tuple, frozenset) else type_of(it) in _SCALARS for it in values])


def exception_for(stand_in: Any, names: dict[str, Any]) -> Any:
    """Make a class for an undeclared name that an `except` clause has, and give it to the globals `names` too."""
    path = get_slot(stand_in, "stands_for")[0]
    module, _, last = path.rpartition(".")
    note("assumption", f"{path} derives from Exception alone")
    cls = _exceptions.setdefault(path, type(last, (Exception,), {"__module__": module}))
    for name, value in list(names.items()):
        if is_stand_in(value) and identity(value) == identity(stand_in):
            names[name] = cls
    return cls
