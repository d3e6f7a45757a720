"""The protocols of one conversion method each, such as `SupportsInt`."""

from abc import abstractmethod
from typing import Any

from .parameters import TypeVar
from .protocols import _root, runtime_checkable

__name__ = "typing"


def _protocol(name: str, method: str, generic: bool = False) -> Any:
    def convert(self: object, *arguments: object) -> None:
        pass

    cls = type(_root)(name, (_root,), {"__module__": "typing", "__slots__": (), method: abstractmethod(convert)})
    if generic:
        cls.__parameters__ = (TypeVar("T", infer_variance=True),)
    return runtime_checkable(cls)


SupportsAbs = _protocol("SupportsAbs", "__abs__", True)
SupportsBytes = _protocol("SupportsBytes", "__bytes__")
SupportsComplex = _protocol("SupportsComplex", "__complex__")
SupportsFloat = _protocol("SupportsFloat", "__float__")
SupportsIndex = _protocol("SupportsIndex", "__index__")
SupportsInt = _protocol("SupportsInt", "__int__")
SupportsRound = _protocol("SupportsRound", "__round__", True)
