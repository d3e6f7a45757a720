"""The scalar types. A scalar has its item in `_value`, and its class has the `_dtype`."""

from types import GenericAlias
from typing import Any

from _prim import box, choose, fresh_float, get_attribute, is_instance, new_object, set_attribute, type_of, unsupported
from _prim.numeric import truncate

from .. import numbers
from . import _catalogue, _dtypes, _printing
from ._absent import leave_out, refusal
from ._conversion import to_array
from ._operators import define_operators

_OF_ARRAYS = (
    "T all any argmax argmin argsort clip compress cumprod cumsum flatten max mean min nonzero prod "
    "ravel repeat round std sum take var"
)


class generic:
    __slots__ = ("_value",)
    __module__ = "numpy"
    _value: Any
    _dtype: Any
    ndim = 0
    shape = ()
    size = 1
    strides = ()
    base = None

    def __new__(cls, value: Any = 0, /) -> Any:
        if cls not in _CONCRETE:
            if cls.__module__ != "numpy":
                unsupported("a subclass of a numpy scalar type")
            raise TypeError(f"cannot create 'numpy.{cls.__name__}' instances")
        array = to_array(value, cls._dtype)
        return array if array._shape else array[()]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    @property
    def dtype(self) -> Any:
        return self._dtype

    @property
    def itemsize(self) -> Any:
        return self._dtype.itemsize

    nbytes = itemsize

    @property
    def real(self) -> Any:
        return self

    @property
    def imag(self) -> Any:
        return type(self)(0)

    def item(self, *index: Any) -> Any:
        return to_array(self).item(*index) if index else to_python(self._value)

    def tolist(self) -> Any:
        return to_python(self._value)

    def astype(self, *arguments: Any, **keywords: Any) -> Any:
        return to_array(self).astype(*arguments, **keywords)[()]

    def reshape(self, *arguments: Any, **keywords: Any) -> Any:
        array = to_array(self).reshape(*arguments, **keywords)
        return array if array._shape else array[()]

    def copy(self, *ignored: object) -> Any:
        return make_scalar(self._value, self._dtype)

    __copy__ = __deepcopy__ = copy

    def conj(self) -> Any:
        return self.copy()

    conjugate = conj

    def __getitem__(self, index: Any) -> Any:
        try:
            return to_array(self)[index]
        except IndexError:
            raise IndexError("invalid index to scalar variable.") from None

    # With `__getitem__` alone, it would pass for a sequence.
    _is_no_sequence = True

    def __bool__(self) -> Any:
        return self._value != 0

    def __int__(self) -> Any:
        return int(self._value)

    def __float__(self) -> Any:
        return to_python(float(self._value))

    def __hash__(self) -> int:
        return hash(self._value)

    def __str__(self) -> str:
        return _printing.scalar_text(self._value, self._dtype)

    def __repr__(self) -> str:
        return f"np.{self._dtype.name}({self!s})"

    def __format__(self, spec: str) -> str:
        return format(self._value, spec)


def _from_array(name: str) -> Any:
    return property(lambda self: self if name == "T" else get_attribute(to_array(self), name))


for _name in _OF_ARRAYS.split():
    set_attribute(generic, _name, _from_array(_name))
define_operators(generic, False)
leave_out(
    generic,
    "byteswap choose diagonal dump dumps fill getfield put resize searchsorted setfield setflags sort squeeze "
    "swapaxes to_device tobytes tofile trace transpose view __array__ __array_namespace__ __array_wrap__ __buffer__ "
    "__reduce__ __reduce_ex__",
    "data device flags flat __array_interface__ __array_priority__ __array_struct__",
)


class number(generic):
    __slots__ = ()

    def __round__(self, ndigits: Any = None) -> Any:
        return round(self._value) if ndigits is None else _catalogue.find("round")(self, ndigits)


class integer(number):
    __slots__ = ()
    denominator = 1

    @property
    def numerator(self) -> Any:
        return self

    def __index__(self) -> Any:
        return self._value

    def is_integer(self) -> Any:
        return True

    def bit_count(self) -> Any:
        return self._value.bit_count()


class signedinteger(integer):
    __slots__ = ()


class unsignedinteger(integer):
    __slots__ = ()


class inexact(number):
    __slots__ = ()


class floating(inexact):
    __slots__ = ()

    def is_integer(self) -> Any:
        return self._value.is_integer()

    def as_integer_ratio(self) -> Any:
        return self._value.as_integer_ratio()


class complexfloating(inexact):
    __slots__ = ()


class flexible(generic):
    __slots__ = ()


class character(flexible):
    __slots__ = ()


class bool_(generic):
    __slots__ = ()
    _dtype = _dtypes.BOOL

    def __bool__(self) -> Any:
        return self._value

    def __repr__(self) -> str:
        return choose(self._value, "np.True_", "np.False_")


class float64(floating, float):  # type: ignore[misc]
    __slots__ = ()
    _dtype = _dtypes.FLOAT64

    def __int__(self) -> int:
        return truncate(self._value)


bool_.__name__ = bool_.__qualname__ = "bool"
for _class in (number, integer, signedinteger, unsignedinteger, inexact, floating, complexfloating, flexible):
    _class.__module__ = "numpy"
character.__module__ = bool_.__module__ = float64.__module__ = "numpy"
for _name, _class in (("Number", number), ("Integral", integer), ("Complex", inexact), ("Real", floating)):
    get_attribute(numbers, _name).register(_class)


def _define(name: str, base: Any, dtype: Any) -> Any:
    members = {"__slots__": (), "__module__": "numpy", "_dtype": dtype}
    if dtype is None or not dtype._is_storable:
        members["__new__"] = refusal("the numpy dtype " + name)
    return type(name, (base,), members)


int8 = _define("int8", signedinteger, _dtypes.INT8)
int16 = _define("int16", signedinteger, _dtypes.INT16)
int32 = _define("int32", signedinteger, _dtypes.INT32)
int64 = _define("int64", signedinteger, _dtypes.INT64)
uint8 = _define("uint8", unsignedinteger, _dtypes.UINT8)
uint16 = _define("uint16", unsignedinteger, _dtypes.UINT16)
uint32 = _define("uint32", unsignedinteger, _dtypes.UINT32)
uint64 = _define("uint64", unsignedinteger, _dtypes.UINT64)
float32 = _define("float32", floating, _dtypes.FLOAT32)
# These have no instances, but `isinstance` and `issubdtype` may ask about them.
float16 = _define("float16", floating, _dtypes.FLOAT16)
longdouble = _define("longdouble", floating, None)
complex64 = _define("complex64", complexfloating, _dtypes.COMPLEX64)
complex128 = _define("complex128", complexfloating, _dtypes.COMPLEX128)
object_ = _define("object_", generic, _dtypes.OBJECT)
str_ = _define("str_", character, _dtypes.TEXT)
bytes_ = _define("bytes_", character, None)
void = _define("void", flexible, None)
datetime64 = _define("datetime64", generic, None)
timedelta64 = _define("timedelta64", signedinteger, None)

_CONCRETE = (float64, int64, bool_, int8, int16, int32, uint8, uint16, uint32, uint64, float32)
CLASSES = {cls._dtype.name: cls for cls in (*_CONCRETE, float16, complex64, complex128, object_, str_)}

True_ = new_object(bool_)
False_ = new_object(bool_)
True_._value, False_._value = True, False


def make_scalar(value: Any, dtype: Any) -> Any:
    if dtype is _dtypes.BOOL:
        return choose(value, True_, False_)
    made = box(float64, value) if dtype is _dtypes.FLOAT64 else new_object(CLASSES[dtype.name])
    made._value = value
    return made


def to_python(item: Any) -> Any:
    """Each reading makes a new float, so containers take no two NaNs for one."""
    return fresh_float(item) if type_of(item) is float else item


def isscalar(element: Any) -> bool:
    if type_of(element) in (int, float, complex, bool, bytes, str, memoryview) or is_instance(element, generic):
        return True
    return isinstance(element, numbers.Number)
