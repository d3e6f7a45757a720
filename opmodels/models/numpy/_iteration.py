"""Iterators over arrays, the helpers that build indices, and functions that apply Python's to items."""

from typing import Any

from _prim import is_instance, to_index, type_of, unsupported

from ..itertools import product
from ._absent import leave_out
from ._array import ndarray
from ._calls import fix, operation, pin
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import storable
from ._indexing import checked, to_item
from ._layout import is_dense, positions, to_axis, to_shape
from ._scalars import integer, make_scalar
from ._storage import check_writeable, items, make, read_only, refuse_stale_reads, vector, view


def _places(array: ndarray) -> Any:
    return pin(array, lambda one: positions(one._shape, one._strides, one._offset))


class flatiter:
    __module__ = "numpy"

    def __init__(self, array: ndarray) -> None:
        self.base = array
        self.index = 0
        self._places = _places(array)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if self.index >= len(self._places):
            raise StopIteration
        self.index += 1
        return self._at(self.index - 1)

    def _at(self, index: int) -> Any:
        return make_scalar(self.base._data[self._places[index]], self.base._dtype)

    def _select(self, index: Any) -> Any:
        if not is_instance(index, (slice, ndarray)) and not (type_of(index) is list and bool not in map(type, index)):
            unsupported("this index of numpy.ndarray.flat")
        return vector(self._places, find("dtype")(int))[index]

    def __getitem__(self, index: Any) -> Any:
        self.index = 0
        if type_of(index) is int or is_instance(index, integer):
            return self._at(checked(to_index(index), len(self._places), 0))
        data, dtype = self.base._data, self.base._dtype
        return pin(to_array(self._select(index)), lambda one: _gathered(data, one, dtype))

    def __setitem__(self, index: Any, value: Any) -> None:
        array = self.base
        check_writeable(array, "underlying array")
        self.index = 0
        if type_of(index) is int or is_instance(index, integer):
            array._data[self._places[checked(to_index(index), len(self._places), 0)]] = to_item(value, array._dtype)
        else:
            source = to_array(value, array._dtype)
            values = source.ravel().tolist()
            places = self._select(index).ravel().tolist() if values else []
            if source._data is array._data:
                reads = _places(source)
                refuse_stale_reads([reads[turn % len(reads)] for turn in range(len(places))], places)
            for turn, place in enumerate(places):
                array._data[place] = values[turn % len(values)]

    def copy(self) -> Any:
        return self.base.flatten()

    __array__ = copy


def _gathered(data: list[Any], places: ndarray, dtype: Any) -> Any:
    made = make([data[at] for at in items(places)], places._shape, dtype)
    return made if made._shape else made[()]


leave_out(flatiter, "__eq__ __ne__ __lt__ __le__ __gt__ __ge__", "coords")


class flagsobj:
    __module__ = "numpy._core.multiarray"

    def __init__(self, array: ndarray) -> None:
        self._array = array

    @property
    def c_contiguous(self) -> Any:
        return pin(self._array, lambda array: is_dense(array._shape, array._strides))

    contiguous = c_contiguous

    @property
    def f_contiguous(self) -> Any:
        return self._array.T.flags.c_contiguous

    @property
    def owndata(self) -> bool:
        return self._array.base is None

    @property
    def writeable(self) -> bool:
        return bool(self._array._is_writeable)

    @writeable.setter
    def writeable(self, value: Any) -> None:
        self._array.setflags(write=bool(value))

    def __getitem__(self, key: str) -> Any:
        if key not in ("C_CONTIGUOUS", "F_CONTIGUOUS", "OWNDATA", "WRITEABLE"):
            unsupported(f"numpy.ndarray.flags[{key!r}]")
        return getattr(self, key.lower())


leave_out(
    flagsobj,
    "__setitem__ __repr__ __eq__",
    "aligned behaved carray farray fnc forc fortran num writebackifcopy",
)


@operation()
def ndindex(*shape: Any) -> Any:
    lengths = to_shape(shape[0] if len(shape) == 1 and type_of(shape[0]) is tuple else shape)
    return product(*[range(length) for length in lengths])


@operation("arr")
def ndenumerate(arr: ndarray) -> Any:
    return zip(ndindex(arr._shape), flatiter(arr))


class nditer:
    """Reads one array that is laid out in C's order."""

    __module__ = "numpy"

    def __init__(self, op: Any, *arguments: Any, **keywords: Any) -> None:
        if arguments or keywords or type_of(op) is not ndarray or not op.flags.c_contiguous:
            unsupported("numpy.nditer with options, or over anything but one C-contiguous array")
        if op.size == 0:
            raise ValueError("Iteration of zero-sized operands is not enabled")
        self._views = iter([read_only(view(op, (), (), shift)) for shift in range(op.size)])

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return next(self._views)

    def __getattr__(self, name: str) -> Any:
        unsupported("numpy.nditer." + name)


leave_out(nditer, "__enter__ __exit__ __getitem__ __setitem__ __len__ __copy__")


class vectorize:
    __module__ = "numpy"

    def __init__(self, pyfunc: Any = None, otypes: Any = None, *arguments: Any, **keywords: Any) -> None:
        if pyfunc is None or arguments or keywords or (otypes is not None and len(otypes) != 1):
            unsupported("numpy.vectorize with more than a function and one output type")
        if not callable(pyfunc):
            raise TypeError("When used as a decorator, only accepts keyword arguments.")
        self.pyfunc = pyfunc
        self._dtype = None if otypes is None else storable(otypes[0])

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if keywords or not arguments:
            unsupported("calling a function of numpy.vectorize without positional arguments alone")
        return _vectorized(self.pyfunc, self._dtype, *arguments)

    def __getattr__(self, name: str) -> Any:
        unsupported("numpy.vectorize." + name)


@operation("arrays", "vectorize")
def _vectorized(function: Any, dtype: Any, *arrays: ndarray) -> Any:
    if dtype is None:
        if any([0 in array._shape for array in arrays]):
            raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        # The first result alone decides the dtype, and is worked out twice.
        dtype = to_array(_one_number(function(*[array.flat[0] for array in arrays])))._dtype
    columns = find("broadcast_arrays")(*arrays)
    if not all([array.flags.c_contiguous for array in arrays]):
        unsupported("numpy.vectorize over an array that is not C-contiguous")
    results = [_one_number(function(*row)) for row in zip(*[items(column) for column in columns])]
    return pin(dtype, lambda kind: make([to_item(each, kind) for each in results], columns[0]._shape, kind))


def _one_number(value: Any) -> Any:
    if is_instance(value, (tuple, list, ndarray)):
        unsupported("numpy.vectorize of a function that gives a sequence")
    return value


@operation("arr")
def apply_along_axis(func1d: Any, axis: Any, arr: ndarray, *args: Any) -> Any:
    along = to_axis(axis, len(arr._shape))
    moved = find("moveaxis")(arr, along, -1)
    outer = moved._shape[:-1]
    if 0 in outer:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    made: Any = None
    for index in ndindex(outer):
        value = to_array(func1d(moved[index], *args))
        if made is None:
            made = find("zeros")(outer + value._shape, value._dtype)
        made[(*index, ...)] = value
    count = len(made._shape) - len(outer)
    return fix(count, lambda n: find("moveaxis")(made, range(len(outer), len(outer) + n), range(along, along + n)))


class IndexExpression:
    def __init__(self, makes_tuple: bool) -> None:
        self._makes_tuple = makes_tuple

    def __getitem__(self, index: Any) -> Any:
        return (index,) if self._makes_tuple and type_of(index) is not tuple else index


s__ = IndexExpression(False)
index_exp = IndexExpression(True)


class AxisConcatenator:
    def __init__(self, as_columns: bool) -> None:
        self._as_columns = as_columns

    def __getitem__(self, key: Any) -> Any:
        parts = []
        for part in key if type_of(key) is tuple else (key,):
            if type_of(part) is slice:
                part = find("arange")(part.start or 0, part.stop, 1 if part.step is None else part.step)
            parts.append(part if type_of(part) is int or type_of(part) is float else to_array(part))
        dtype = find("result_type")(*parts)
        arrays = [find("atleast_1d")(to_array(part, dtype)) for part in parts]
        if self._as_columns:
            arrays = [array[:, None] if len(array._shape) == 1 else array for array in arrays]
        return find("concatenate")(arrays, -1 if self._as_columns else 0)


r__ = AxisConcatenator(False)
c__ = AxisConcatenator(True)
