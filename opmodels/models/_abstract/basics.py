"""The abstract classes that annotations use most, and the way that all the others are declared."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable as Function
from types import GenericAlias
from typing import Any

import _prim

from ..abc import find_abstract_methods

__name__ = "collections.abc"


def defines(cls: type, names: tuple[str, ...]) -> Any:
    for name in names:
        found = _prim.lookup(cls, name)
        if found is _prim.MISSING or found is None:
            return NotImplemented
    return True


def abstract(*bases: Any, matches: tuple[str, ...] = (), metaclass: Any = ABCMeta) -> Function[[Any], Any]:
    """Turn a plain class into an abstract one with these bases, at a fraction of the cost of running `ABCMeta`.

    Any class that defines the methods in `matches` counts as a subclass.
    """

    def rebuild(plain: Any) -> Any:
        namespace: dict[str, Any] = {}
        _prim.table_replace(namespace, _prim.instance_dict(plain))
        _prim.table_pop(namespace, "__dict__")
        _prim.table_pop(namespace, "__weakref__")
        if "__slots__" not in namespace:
            namespace["__slots__"] = ()
        if matches:
            namespace["__subclasshook__"] = classmethod(
                lambda asker, other: defines(other, matches) if asker is cls else NotImplemented
            )
        cls = _prim.new_class(metaclass, plain.__name__, bases or (object,), namespace)
        find_abstract_methods(cls)
        return cls

    return rebuild


def _subscript(cls: Any, item: Any) -> Any:
    return GenericAlias(cls, item)


subscriptable: Any = classmethod(_subscript)


@abstract(matches=("__hash__",))
class Hashable:
    @abstractmethod
    def __hash__(self) -> int:
        return 0


@abstract(matches=("__iter__",))
class Iterable:
    __class_getitem__ = subscriptable

    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


@abstract(Iterable, matches=("__iter__", "__next__"))
class Iterator:
    def __iter__(self) -> Any:
        return self

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration


@abstract(matches=("__call__",))
class Callable:
    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False

    def __class_getitem__(cls, subscript: Any) -> Any:
        if not _prim.is_instance(subscript, tuple) or len(subscript) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        parameters, result = subscript
        if _prim.is_instance(parameters, (list, tuple)):
            arguments = (*parameters, result)
        elif _prim.load_model("_typing.arguments").is_parameter_list(parameters):
            arguments = subscript
        else:
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {parameters}")
        return _prim.load_model("_abstract.callables").CallableAlias(cls, arguments)
