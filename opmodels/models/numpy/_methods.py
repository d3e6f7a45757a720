"""The methods of `ndarray` that differ from the function of the same name, or have none."""

from typing import Any

from _prim import MISSING, to_index, unsupported

from . import _shapes
from ._array import ndarray
from ._calls import operation
from ._catalogue import find
from ._dtypes import FLOAT64, check_cast, storable
from ._indexing import checked, to_item
from ._layout import is_dense, size_of, to_axis, to_letter
from ._scalars import to_python
from ._storage import check_writeable, copy_of, items, owning, store, vector
from ._storage import view as _view


@operation("", "ndarray.astype")
def astype(
    self: ndarray, /, dtype: Any, order: Any = "K", casting: Any = "unsafe", subok: Any = True, copy: Any = True
) -> Any:
    wanted = storable(dtype, FLOAT64)
    check_cast(self._dtype, wanted, casting)
    letter = to_letter(order, "K")
    if not copy and wanted is self._dtype:
        is_c, is_fortran = is_dense(self._shape, self._strides), is_dense(self._shape[::-1], self._strides[::-1])
        if letter == "K" or (is_c and letter != "F") or (is_fortran and letter != "C"):
            return self
    return copy_of(self, wanted, letter)


@operation("", "ndarray.copy")
def copy(self: ndarray, /, order: Any = "C") -> Any:
    return copy_of(self, None, to_letter(order, "C"))


@operation("", "ndarray.view")
def view(self: ndarray, /) -> Any:
    return _view(self, self._shape, self._strides)


@operation("", "ndarray.flatten")
def flatten(self: ndarray, /, order: Any = "C") -> Any:
    return owning(vector(items(_shapes.ravel(self, order)), self._dtype))


@operation("", "ndarray.reshape")
def reshape(self: ndarray, /, *shape: Any, order: Any = "C", copy: Any = None) -> Any:
    if not shape:
        raise TypeError("reshape() takes exactly 1 argument (0 given)")
    return _shapes.reshape_array(self, shape[0] if len(shape) == 1 else shape, order, copy)


@operation("", "ndarray.transpose")
def transpose(self: ndarray, /, *axes: Any) -> Any:
    return _shapes.transpose(self, axes[0] if len(axes) == 1 else axes or None)


@operation("", "ndarray.fill")
def fill(self: ndarray, /, value: Any) -> None:
    check_writeable(self)
    store(self, [to_item(value, self._dtype)] * size_of(self._shape))


@operation("", "ndarray.item")
def item(self: ndarray, /, *index: Any) -> Any:
    if len(index) == 1 and isinstance(index[0], tuple):
        index = index[0]
    size = size_of(self._shape)
    if not index and size != 1:
        raise ValueError("can only convert an array of size 1 to a Python scalar")
    if len(index) < 2:
        return to_python(items(self)[checked(to_index(index[0]), size, 0) if index else 0])
    if len(index) != len(self._shape):
        raise ValueError("incorrect number of indices for array")
    return self[tuple([to_index(each) for each in index])].item()


@operation("", "ndarray.clip")
def clip(self: ndarray, /, min: Any = None, max: Any = None, out: Any = None) -> Any:
    return find("clip")(self, min, max, out)


@operation("", "ndarray.compress")
def compress(self: ndarray, /, condition: Any, axis: Any = None) -> Any:
    return find("compress")(condition, self, axis)


@operation("", "ndarray.sort")
def sort(self: ndarray, /, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> None:
    along = to_axis(axis, len(self._shape))
    check_writeable(self, "sort array")
    self[...] = find("sort")(self, along, kind, stable=stable)


@operation("", "ndarray.partition")
def partition(self: ndarray, kth: Any, /, axis: Any = -1) -> None:
    along = to_axis(axis, len(self._shape))
    check_writeable(self, "partition array")
    self[...] = find("partition")(self, kth, along)


@operation("", "ndarray.setflags")
def setflags(self: ndarray, /, *, write: Any = MISSING) -> None:
    if write is MISSING or write is None:
        return
    if write and not self._is_writeable and not self._owns:
        unsupported("making a numpy view writeable again")
    self._is_writeable = bool(write)
