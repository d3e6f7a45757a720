"""Reading annotations back: forward references, `get_type_hints`, `get_origin` and `get_args`."""

import sys
from types import GenericAlias, ModuleType, UnionType
from typing import Any

import _prim

from .aliases import Hint, _BaseGenericAlias, _GenericAlias, as_type
from .arguments import is_builtin, is_parameter_list
from .forms import Annotated
from .generic import Generic
from .parameters import ParamSpecArgs, ParamSpecKwargs

__name__ = "typing"


def _expression(text: str) -> str:
    return f"({text},)[0]" if text[:1] == "*" else text


class ForwardRef(Hint):
    def __init__(self, arg: str, is_argument: bool = True, module: Any = None, *, is_class: bool = False) -> None:
        if not _prim.is_instance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        if not arg.isidentifier():
            _prim.compile_text(_expression(arg), "eval", {})
        self.__forward_arg__ = arg
        self.__forward_module__ = module

    def _evaluate(self, globalns: Any, localns: Any, type_params: Any = (), *, recursive_guard: Any) -> Any:
        if type_params or recursive_guard or globalns is None or localns is None or localns is globalns:
            _prim.unsupported("ForwardRef._evaluate without two namespaces, or with more")
        if self.__forward_module__ in sys.modules:
            globalns = vars(sys.modules[self.__forward_module__])
        return resolve(self, globalns, localns)

    def __eq__(self, other: Any) -> bool:
        if not _prim.is_instance(other, ForwardRef):
            return NotImplemented
        return self.__forward_arg__ == other.__forward_arg__ and self.__forward_module__ == other.__forward_module__

    def __hash__(self) -> int:
        return hash((self.__forward_arg__, self.__forward_module__))

    def __repr__(self) -> str:
        module = "" if self.__forward_module__ is None else f", module={self.__forward_module__!r}"
        return f"ForwardRef({self.__forward_arg__!r}{module})"


def get_origin(tp: Any) -> Any:
    if _prim.is_instance(tp, _BaseGenericAlias):
        return Annotated if tp._name == "Annotated" else tp.__origin__
    if is_builtin(tp, "UnionType"):
        return UnionType
    if is_builtin(tp, "GenericAlias") or isinstance(tp, (ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    return Generic if tp is Generic else None


def _has_arguments(tp: Any) -> bool:
    return _prim.is_instance(tp, _GenericAlias) or is_builtin(tp, "GenericAlias") or is_builtin(tp, "UnionType")


def get_args(tp: Any) -> tuple[Any, ...]:
    if not _has_arguments(tp):
        return ()
    arguments = tp.__args__
    if _prim.is_instance(tp, _GenericAlias) and tp._name == "Annotated":
        return arguments + tp.__metadata__
    origin = getattr(tp, "__origin__", None)
    if getattr(origin, "__name__", None) == "Callable" and getattr(origin, "__module__", None) == "collections.abc":
        if len(arguments) != 2 or not is_parameter_list(arguments[0]):
            return (list(arguments[:-1]), arguments[-1])
    return arguments


def resolve(hint: Any, globalns: Any, localns: Any, extras: bool = True, active: tuple[str, ...] = ()) -> Any:
    """Evaluate the quoted parts of a hint. Those in `active` are being evaluated, so a recursive alias ends."""
    hint = as_type(hint)
    if _prim.is_instance(hint, ForwardRef):
        text = hint.__forward_arg__
        if text in active:
            return hint
        value = eval(_expression(text), globalns, localns)
        return resolve(value, globalns, localns, extras, (*active, text))
    if _prim.is_instance(hint, type) or not _has_arguments(hint):
        return hint
    from_typing = _prim.is_instance(hint, _GenericAlias)
    if from_typing and hint.__name__ == "Literal":
        return hint
    arguments = tuple([item and resolve(item, globalns, localns, extras, active) for item in hint.__args__])
    if from_typing and not extras and hint._name in ("Annotated", "Required", "NotRequired", "ReadOnly"):
        return arguments[0]
    if arguments == hint.__args__:
        return hint
    if from_typing:
        return hint.copy_with(arguments)
    if is_builtin(hint, "GenericAlias"):
        return GenericAlias(hint.__origin__, arguments)
    union = arguments[0]
    for member in arguments[1:]:
        union |= member
    return union


def _type_parameters(owner: Any) -> dict[str, Any]:
    return {parameter.__name__: parameter for parameter in getattr(owner, "__type_params__", ())}


def _class_hints(cls: type, globalns: Any, localns: Any, extras: bool) -> dict[str, Any]:
    hints = {}
    for base in cls.__mro__[::-1]:
        written = base.__dict__.get("__annotations__")
        if not isinstance(written, dict):
            continue
        module = getattr(sys.modules.get(base.__module__), "__dict__", {})
        if globalns is None and localns is None:
            # A module's names win over the class's, so that `date: date = None` means the type.
            outer, inner = dict(base.__dict__), module
        else:
            outer = module if globalns is None else globalns
            inner = base.__dict__ if localns is None else localns
        inner = {**inner, **_type_parameters(base)}
        for name in written:
            hints[name] = resolve(written[name], outer, inner, extras)
    return hints


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict[str, Any]:
    if getattr(obj, "__no_type_check__", None):
        return {}
    if isinstance(obj, type):
        return _class_hints(obj, globalns, localns, include_extras)
    written = getattr(obj, "__annotations__", None)
    if written is None:
        if isinstance(obj, ModuleType) or type(obj).__name__ in ("function", "builtin_function_or_method", "method"):
            return {}
        raise TypeError(f"{obj!r} is not a module, class, method, or function.")
    if globalns is None:
        inner = obj
        while hasattr(inner, "__wrapped__"):
            inner = inner.__wrapped__
        globalns = obj.__dict__ if isinstance(obj, ModuleType) else getattr(inner, "__globals__", {})
        home = sys.modules.get(_prim.get_slot(inner, ".home", ""))  # CPython would have compiled it there.
        globalns = globalns if home is None else vars(home)
    localns = {**_type_parameters(obj), **(localns or {})}
    return {name: resolve(written[name], globalns, localns, include_extras) for name in written}
