"""`ndarray`: a dtype, a shape, strides and an offset over a list that its views share."""

from collections.abc import Iterator
from types import GenericAlias
from typing import Any

from _prim import get_attribute, is_instance, set_attribute, to_index, type_of, unsupported

from . import _indexing, _iteration, _printing, _shapes
from ._absent import leave_out
from ._calls import pin
from ._catalogue import find
from ._dtypes import is_integer
from ._layout import Shape, size_of
from ._operators import define_operators
from ._scalars import to_python
from ._storage import copy_of, items, read_only, view

_FUNCTIONS = (
    "all any argmax argmin argpartition argsort cumprod cumsum diagonal dot max mean min nonzero prod put "
    "ravel repeat round searchsorted squeeze std sum swapaxes take trace var"
)
"""The methods that are the function of the same name."""
_METHODS = "astype clip compress copy fill flatten item partition reshape setflags sort transpose view"
"""Those that `_methods` defines."""


class ndarray:
    __slots__ = ("__weakref__", "_data", "_dtype", "_is_writeable", "_offset", "_owner", "_owns", "_shape", "_strides")
    __module__ = "numpy"
    _data: list[Any]
    _dtype: Any
    _is_writeable: Any
    """A bool, or "deprecated" for a view that `broadcast_arrays` has stretched."""
    _offset: int
    _owner: Any
    """The array that this is a view of, or `None`."""
    _owns: bool
    """Whether NumPy's counterpart is known to own its memory."""
    _shape: Shape
    _strides: Shape
    # These are installed below, and other parts of the model use them.
    astype: Any
    copy: Any
    flatten: Any
    nonzero: Any
    ravel: Any
    reshape: Any
    setflags: Any
    __abs__: Any
    __eq__: Any
    __ge__: Any
    __lt__: Any
    __matmul__: Any
    __mul__: Any
    __ne__: Any
    __truediv__: Any
    _abc_pattern = "sequence"
    __hash__ = None  # type: ignore[assignment]

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        unsupported("calling numpy.ndarray" if cls is ndarray else "a subclass of numpy.ndarray")

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    @property
    def shape(self) -> Shape:
        return self._shape

    @shape.setter
    def shape(self, shape: Any) -> None:
        _shapes.set_shape(self, shape)

    @property
    def dtype(self) -> Any:
        return self._dtype

    @dtype.setter
    def dtype(self, dtype: Any) -> None:
        unsupported("assigning numpy.ndarray.dtype")

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> Any:
        return self._shape[0] if len(self._shape) == 1 else pin(self, lambda array: size_of(array._shape))

    @property
    def itemsize(self) -> Any:
        return self._dtype.itemsize

    @property
    def nbytes(self) -> Any:
        return self.size * self._dtype.itemsize

    @property
    def T(self) -> Any:
        return view(self, self._shape[::-1], self._strides[::-1])

    @property
    def mT(self) -> Any:
        return find("matrix_transpose")(self)

    @property
    def real(self) -> Any:
        return self

    @real.setter
    def real(self, value: Any) -> None:
        self[...] = value

    @property
    def imag(self) -> Any:
        return read_only(find("zeros_like")(self, order="A"))

    @property
    def flat(self) -> Any:
        return _iteration.flatiter(self)

    @flat.setter
    def flat(self, value: Any) -> None:
        _iteration.flatiter(self)[:] = value

    @property
    def flags(self) -> Any:
        return _iteration.flagsobj(self)

    @property
    def base(self) -> Any:
        if not (self if self._owner is None else self._owner)._owns:
            unsupported("numpy.ndarray.base of the result of this function")
        return self._owner

    def conj(self) -> Any:
        return self

    conjugate = conj

    def tolist(self) -> Any:
        if len(self._shape) == 1:
            data, offset, stride = self._data, self._offset, self._strides[0]
            return [to_python(data[offset + index * stride]) for index in range(self._shape[0])]
        return pin(self, lambda array: _nested([to_python(item) for item in items(array)], array._shape))

    def __array__(self, dtype: Any = None, /, *, copy: Any = None) -> Any:
        return find("asarray")(self, dtype, copy=copy)

    def __copy__(self) -> Any:
        return pin(self, copy_of)

    def __deepcopy__(self, memo: object) -> Any:
        return pin(self, copy_of)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("len() of unsized object")
        return self._shape[0]

    def __iter__(self) -> Iterator[Any]:
        if not self._shape:
            raise TypeError("iteration over a 0-d array")
        return map(lambda index: _indexing.row(self, index), range(self._shape[0]))

    def __getitem__(self, index: Any) -> Any:
        return _indexing.get_item(self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        _indexing.set_item(self, index, value)

    def __delitem__(self, index: Any) -> None:
        raise ValueError("cannot delete array elements")

    def __contains__(self, value: Any) -> bool:
        return bool(find("any")(self == value))

    def __bool__(self) -> Any:
        size = self.size
        if size == 0:
            raise ValueError("The truth value of an empty array is ambiguous. Use `array.size > 0` to check it.")
        if size > 1:
            raise ValueError(
                "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
            )
        return self._data[self._offset] != 0

    def __int__(self) -> int:
        return int(_only_item(self))

    def __float__(self) -> float:
        return float(to_python(_only_item(self)))

    def __complex__(self) -> complex:
        return complex(_only_item(self))

    def __index__(self) -> int:
        if self._shape or not is_integer(self._dtype):
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return to_index(self._data[self._offset])

    def __repr__(self) -> Any:
        return pin(self, _printing.array_repr)

    def __str__(self) -> Any:
        return pin(self, _printing.array_str)

    def __format__(self, spec: str) -> str:
        if not self._shape:
            return format(self[()], spec)
        if not is_instance(spec, str) or spec:
            raise TypeError("unsupported format string passed to numpy.ndarray.__format__")
        return str(self)


def _only_item(array: ndarray) -> Any:
    if array._shape:
        raise TypeError("only 0-dimensional arrays can be converted to Python scalars")
    return array._data[array._offset]


def _nested(values: list[Any], shape: Shape) -> Any:
    if len(shape) < 2:
        return values if shape else values[0]
    step = size_of(shape[1:])
    return [_nested(values[index * step : (index + 1) * step], shape[1:]) for index in range(shape[0])]


def _method(name: str, is_function: bool) -> Any:
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if type_of(self) is not ndarray:
            raise TypeError(f"descriptor '{name}' for 'numpy.ndarray' objects doesn't apply to this object")
        if keywords and name in ("put", "swapaxes"):
            unsupported(f"numpy.ndarray.{name} with keywords")
        from . import _methods

        return (find(name) if is_function else get_attribute(_methods, name))(self, *arguments, **keywords)

    return method


for _name in _FUNCTIONS.split():
    set_attribute(ndarray, _name, _method(_name, True))
for _name in _METHODS.split():
    set_attribute(ndarray, _name, _method(_name, False))
define_operators(ndarray, True)
leave_out(
    ndarray,
    "byteswap choose dump dumps getfield resize setfield to_device tobytes tofile __array_finalize__ "
    "__array_function__ __array_namespace__ __array_ufunc__ __array_wrap__ __buffer__ __dlpack__ "
    "__dlpack_device__ __reduce__ __reduce_ex__ __setstate__ __sizeof__ __bytes__",
    "ctypes data device strides __array_interface__ __array_priority__ __array_struct__",
)
