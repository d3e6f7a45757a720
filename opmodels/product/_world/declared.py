"""Builds an object of a class that is only declared. Each member is drawn when it is first read, and then kept."""

from collections.abc import Awaitable, Callable
from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_slot,
    instance_dict,
    is_concrete,
    is_instance,
    lookup,
    note,
    set_slot,
    unsupported,
)

from .._harness.inputs import any_item
from .._harness.places import Place
from .._harness.signatures import Scope, is_function, is_type
from .._harness.spelling import is_spelled, open_ended, retell, sketch

_FORWARDED = ("__bool__", "__call__", "__contains__", "__getitem__", "__iter__", "__next__", "__setitem__")
_UNUSED = (
    *("__annotations__", "__class_getitem__", "__del__", "__dict__", "__doc__", "__firstlineno__", "__init__"),
    *("__module__", "__new__", "__orig_bases__", "__parameters__", "__slots__", "__static_attributes__"),
    *("__type_params__", "__weakref__", "__getattr__", "__abstractmethods__", "__match_args__"),
)


async def _soon(result: Any) -> Any:
    return result


_MANAGING: dict[str, tuple[Any, str]] = {
    "__enter__": (lambda self: self, "lambda self: self"),
    "__exit__": (lambda *_: None, "lambda *_: None"),
    "__aenter__": (lambda self: _soon(self), "lambda self: __import__('asyncio').sleep(0, self)"),
    "__aexit__": (lambda *_: _soon(None), "lambda *_: __import__('asyncio').sleep(0)"),
}


def mark(cls: Any, names: dict[str, Any]) -> None:
    """Have the harness build a class from its declaration, whose annotations mean what they do in `names`."""
    set_slot(cls, ".declared in", names)
    set_slot(cls, ".builder", _any_declared)


def _any_declared(cls: Any, arguments: Any, place: Place) -> Any:
    drawn: dict[str, Any] = {}
    written: dict[str, str] = {}
    draw = place.bound(_any_member, cls)

    def member(name: str) -> Any:
        if not is_concrete(name):
            unsupported(f"an attribute of a {cls.__name__} whose name depends on the input")
        if name not in drawn:
            value = drawn[name] = draw(name)
            if is_spelled():
                text = sketch(value)
                written[name] = f"staticmethod({text})" if "(lambda" in text or "\x01" in text else text
                retell()
        return drawn[name]

    def read(self: Any, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return member(name)

    namespace: dict[str, Any] = {"__getattr__": read}
    for name in _special_names(cls):
        if name in _MANAGING:
            note("assumption", f"`with` gives a {cls.__name__} itself, and lets every exception through")
            namespace[name], written[name] = _MANAGING[name]
        elif name in _FORWARDED:
            namespace[name] = lambda self, *given, name=name: member(name)(*given)
        else:
            namespace[name] = lambda *given, name=name: unsupported(f"{name} of a {cls.__name__} that is arbitrary")

    def spell() -> str:
        return f"type({cls.__name__!r}, (), {{{', '.join([f'{name!r}: {text}' for name, text in written.items()])}}})()"

    return open_ended(type(cls.__name__, (), namespace)(), spell)


def _declaring(cls: Any) -> list[Any]:
    return [base for base in cls.__mro__ if get_slot(base, ".declared in") is not MISSING]


def _special_names(cls: Any) -> list[str]:
    names = [name for base in _declaring(cls) for name in [*instance_dict(base), *_fields(base)]]
    return [name for name in names if name.startswith("__") and name.endswith("__") and name not in _UNUSED]


def _fields(cls: Any) -> dict[str, Any]:
    return dict(instance_dict(cls).get("__annotations__", {}))


def _any_member(place: Place, cls: Any, name: str) -> Any:
    inner = place.within("." + name)
    for base in _declaring(cls):
        scope = Scope(get_slot(base, ".declared in"), cls)
        if name in _fields(base):
            return any_item(_type_in(_fields(base)[name], scope), inner.seen_from(scope))
        if name in instance_dict(base):
            return any_item(_type_of_member(lookup(base, name), scope), inner.seen_from(scope))
    return any_item(MISSING, inner)


def _type_of_member(member: Any, scope: Scope) -> Any:
    function = member.fget if is_instance(member, property) else getattr(member, "__func__", member)
    if not is_function(function):
        return MISSING
    result = returned_by(function, scope)
    if is_instance(member, property):
        return result
    return Callable[..., Any if result is MISSING else result]


def returned_by(function: Any, scope: Scope) -> Any:
    result = _type_in(function.__annotations__.get("return", MISSING), scope)
    is_awaited = function_info(function)["kind"] == "coroutine"
    return Awaitable[Any if result is MISSING else result] if is_awaited else result  # type: ignore[misc]


def _type_in(annotation: Any, scope: Scope) -> Any:
    """Give `MISSING` for an annotation that cannot be read, so that the use of the value decides."""
    annotation = scope.resolve(annotation)
    return annotation if annotation is None or (annotation is not MISSING and is_type(annotation)) else MISSING
