"""`numpy.typing`."""

from types import GenericAlias
from typing import Any, TypeVar

from .._lazy import left_out
from ._array import ndarray
from ._dtypes import dtype
from ._scalars import generic

_ScalarT = TypeVar("_ScalarT", bound=generic)
NDArray = GenericAlias(ndarray, (tuple[Any, ...], GenericAlias(dtype, _ScalarT)))


class ArrayLike:
    """Stands for the union in annotations."""


def __getattr__(name: str) -> Any:
    return left_out("numpy.typing", name)
