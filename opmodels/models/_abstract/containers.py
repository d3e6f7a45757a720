"""The abstract classes that sequences, sets and mappings share."""

from abc import abstractmethod
from typing import Any

from .basics import Iterable, abstract, subscriptable

__name__ = "collections.abc"


@abstract(matches=("__len__",))
class Sized:
    @abstractmethod
    def __len__(self) -> int:
        return 0


@abstract(matches=("__contains__",))
class Container:
    __class_getitem__ = subscriptable
    _abc_known = {"dict_values": "builtins", "odict_values": "builtins", "memoryview": "builtins"}

    @abstractmethod
    def __contains__(self, x: object) -> bool:
        return False


@abstract(Sized, Iterable, Container, matches=("__len__", "__iter__", "__contains__"))
class Collection:
    _abc_known = Container._abc_known


@abstract(Iterable, matches=("__reversed__", "__iter__"))
class Reversible:
    _abc_known = {name: "builtins" for name in ("tuple", "str", "bytes", "bytearray", "memoryview")}

    @abstractmethod
    def __reversed__(self) -> Any:
        return iter(())
