"""The predicates and signatures of `inspect`. Source is unsupported."""

import sys
from typing import Any

import _prim

from ._builtins.generators import is_marked_awaitable
from ._lazy import left_out


def __getattr__(name: str) -> Any:
    if name in ("signature", "Signature", "Parameter", "BoundArguments", "getfullargspec"):
        return _prim.get_attribute(_prim.load_model("_inspect_signatures"), name)
    return left_out("inspect", name)


def currentframe() -> Any:
    return sys._getframe()


def _is(value: object, name: str) -> bool:
    return any([cls.__name__ == name and cls.__module__ == "builtins" for cls in type(value).__mro__])


def isclass(object: object) -> bool:
    return isinstance(object, type)


def ismodule(object: object) -> bool:
    return _is(object, "module")


def isfunction(object: object) -> bool:
    return _is(object, "function")


def ismethod(object: Any) -> bool:
    return _is(object, "method") and not _is(object.__func__, "builtin_function_or_method")


def isroutine(object: object) -> bool:
    return isfunction(object) or _is(object, "method") or _is(object, "builtin_function_or_method")


def isgenerator(object: object) -> bool:
    return _is(object, "generator")


def iscoroutine(object: object) -> bool:
    return _is(object, "coroutine")


def isasyncgen(object: object) -> bool:
    return _is(object, "async_generator")


def isawaitable(object: object) -> bool:
    return _prim.lookup(type(object), "__await__") not in (None, _prim.MISSING) or is_marked_awaitable(object)


def isdatadescriptor(object: object) -> bool:
    return not isclass(object) and (hasattr(type(object), "__set__") or hasattr(type(object), "__delete__"))


def isabstract(object: object) -> bool:
    return isclass(object) and bool(getattr(object, "__abstractmethods__", False))


def is_partial(value: object) -> bool:
    return type(value).__name__ == "partial" and type(value).__module__ == "functools"


def _kind(function: Any) -> Any:
    while ismethod(function) or is_partial(function):
        function = function.func if is_partial(function) else function.__func__
    return _prim.function_info(function)["kind"] if isfunction(function) else None


def isgeneratorfunction(obj: object) -> bool:
    return _kind(obj) == "generator"


def iscoroutinefunction(obj: object) -> bool:
    return _kind(obj) == "coroutine"


def isasyncgenfunction(obj: object) -> bool:
    return _kind(obj) == "async_generator"


GEN_CREATED, GEN_SUSPENDED, GEN_RUNNING, GEN_CLOSED = "GEN_CREATED", "GEN_SUSPENDED", "GEN_RUNNING", "GEN_CLOSED"


def getgeneratorstate(generator: object) -> str:
    return (GEN_CREATED, GEN_SUSPENDED, GEN_RUNNING, GEN_CLOSED)[_prim.generator_state(generator)]


CORO_CREATED, CORO_SUSPENDED, CORO_RUNNING, CORO_CLOSED = (
    "CORO_CREATED",
    "CORO_SUSPENDED",
    "CORO_RUNNING",
    "CORO_CLOSED",
)


def getcoroutinestate(coroutine: object) -> str:
    return (CORO_CREATED, CORO_SUSPENDED, CORO_RUNNING, CORO_CLOSED)[_prim.generator_state(coroutine)]


def getmro(cls: type) -> tuple[type, ...]:
    return cls.__mro__


def getmembers(object: object, predicate: Any = None) -> list[tuple[str, Any]]:
    # Whether an object has a weak reference is not known, but that is nothing callable.
    unwanted = "__weakref__" if predicate in (ismethod, isfunction, isroutine, isclass, iscoroutinefunction) else ""
    members = [(name, getattr(object, name)) for name in dir(object) if name != unwanted and hasattr(object, name)]
    if isclass(object):
        members = sorted((_instance_only_attributes(object) | dict(members)).items(), key=lambda member: member[0])
    return [member for member in members if predicate is None or predicate(member[1])]


def _instance_only_attributes(cls: Any) -> dict[str, Any]:
    """Find the descriptors, such as an enumeration's `name`, that raise when they are read from the class."""
    kinds = (("types", "DynamicClassAttribute"), ("enum", "property"))
    return {
        name: value
        for base in cls.__bases__
        for name, value in vars(base).items()
        if any([(kind.__module__, kind.__name__) in kinds for kind in _prim.type_of(value).__mro__])
    }


def unwrap(func: Any, *, stop: Any = None) -> Any:
    seen = [func]
    while not isclass(func) and hasattr(func, "__wrapped__") and not (stop and stop(func)):
        func = func.__wrapped__
        if any([func is earlier for earlier in seen]):
            raise ValueError(f"wrapper loop when unwrapping {seen[0]!r}")
        seen.append(func)
    return func


def get_annotations(obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False) -> dict[str, Any]:
    if not (isclass(obj) or ismodule(obj) or callable(obj)):
        raise TypeError(f"{obj!r} is not a module, class, or callable.")
    written = (vars(obj).get("__annotations__") if isclass(obj) else getattr(obj, "__annotations__", None)) or {}
    if not eval_str:
        return dict(written)
    if globals is None:
        globals = vars(obj) if ismodule(obj) else getattr(unwrap(obj), "__globals__", None)
        globals = globals or vars(sys.modules[obj.__module__])
    if locals is None and isclass(obj):
        locals = dict(vars(obj))
    return {name: eval(hint, globals, locals) if isinstance(hint, str) else hint for name, hint in written.items()}


def cleandoc(doc: str) -> str:
    first, *rest = doc.expandtabs().split("\n")
    margin = min([len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")], default=0)
    return "\n".join([first.lstrip(" ")] + [line[margin:] for line in rest]).strip("\n")


def getdoc(object: Any) -> str | None:
    doc = object.__doc__
    if doc is None and not (isfunction(object) and "." not in object.__qualname__):
        _prim.unsupported("looking for an inherited docstring")
    return cleandoc(doc) if isinstance(doc, str) else None
