"""Questions about dtypes: their limits, their promotion and their classes."""

from typing import Any

from _prim import is_instance, is_subclass, type_of

from ._absent import leave_out
from ._array import ndarray
from ._calls import operation
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT64, allows, common_dtype, is_integer, storable, to_dtype
from ._scalars import generic, make_scalar


def _dtype_or_value(value: Any) -> Any:
    return to_dtype(type_of(value) if type_of(value) in (int, float) else value)


class iinfo:
    __module__ = "numpy"

    def __init__(self, int_type: Any) -> None:
        self.dtype = _dtype_or_value(int_type)
        if not is_integer(self.dtype):
            raise ValueError(f"Invalid integer data type {self.dtype.kind!r}.")
        self.kind, self.bits = self.dtype.kind, 8 * self.dtype.itemsize
        self.min, self.max = self.dtype._low, self.dtype._high

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class finfo:
    __module__ = "numpy"

    def __init__(self, dtype: Any) -> None:
        self.dtype = kind = storable(_dtype_or_value(dtype))
        if kind.kind != "f":
            raise ValueError(f"data type {kind!r} not compatible with finfo")
        self.bits = 8 * kind.itemsize
        self.nmant, self.maxexp, self.precision = (52, 1024, 15) if kind is FLOAT64 else (23, 128, 6)
        self.minexp = 2 - self.maxexp
        gap = 2.0**-self.nmant
        self.eps, self.epsneg = make_scalar(gap, kind), make_scalar(gap / 2, kind)
        self.max = make_scalar((2 - gap) * 2.0 ** (self.maxexp - 1), kind)
        self.min = -self.max
        self.tiny = self.smallest_normal = make_scalar(2.0**self.minexp, kind)
        self.smallest_subnormal = make_scalar(2.0**self.minexp * gap, kind)
        self.resolution = kind.type(10.0**-self.precision)


leave_out(iinfo, "__str__", "key")
leave_out(finfo, "__str__ __repr__", "iexp machep negep nexp")


def _kind(value: Any) -> Any:
    cls = type_of(value)
    if cls is int or cls is float:
        return cls
    return BOOL if cls is bool else value._dtype if cls is ndarray else storable(value, FLOAT64)


@operation()
def result_type(*arrays_and_dtypes: Any) -> Any:
    if not arrays_and_dtypes:
        raise ValueError("at least one array or dtype is required")
    if len(arrays_and_dtypes) == 1 and type_of(arrays_and_dtypes[0]) is int:
        return to_array(arrays_and_dtypes[0])._dtype
    return common_dtype([_kind(each) for each in arrays_and_dtypes])


@operation()
def promote_types(type1: Any, type2: Any, /) -> Any:
    return common_dtype((storable(type1, FLOAT64), storable(type2, FLOAT64)))


@operation()
def can_cast(from_: Any, to: Any, casting: Any = "safe") -> Any:
    return allows(
        from_._dtype if type_of(from_) is ndarray else storable(from_, FLOAT64), storable(to, FLOAT64), casting
    )


def _class(value: Any) -> Any:
    return value if is_instance(value, type) and is_subclass(value, generic) else to_dtype(value).type


@operation()
def issubdtype(arg1: Any, arg2: Any) -> Any:
    return is_subclass(_class(arg1), _class(arg2))


@operation()
def iscomplexobj(x: Any) -> Any:
    return type_of(x) is complex or to_array(x)._dtype.kind == "c"


@operation()
def isrealobj(x: Any) -> Any:
    return not iscomplexobj(x)


@operation()
def iterable(y: Any) -> Any:
    try:
        iter(y)
    except TypeError:
        return False
    return True
