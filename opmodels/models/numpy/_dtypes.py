"""Data types, their promotion and the rules of casting."""

from types import GenericAlias
from typing import Any

from _prim import concretize, get_attribute, is_instance, lookup, new_object, set_slot, type_of, unsupported

from . import _scalars
from ._absent import leave_out

_BY_NAME: dict[str, Any] = {}
_RANKS = {"b": 0, "u": 1, "i": 2, "f": 3}
_CASTINGS = ("no", "equiv", "safe", "same_kind", "unsafe")


class dtype:
    """There is one object for each type. `_low` and `_high` are the ends of an integer type."""

    __slots__ = ("_high", "_is_storable", "_low", "char", "itemsize", "kind", "name")
    __module__ = "numpy"
    _high: int
    _is_storable: bool
    _low: int
    char: Any
    itemsize: int
    kind: Any
    name: Any
    fields = names = metadata = subdtype = None
    isnative = True
    ndim = 0
    shape = ()

    def __new__(cls, dtype: Any, *options: Any, **keywords: Any) -> Any:
        if options or keywords:
            unsupported("numpy.dtype with more than one argument")
        return to_dtype(dtype)

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    @property
    def type(self) -> Any:
        return _scalars.CLASSES[self.name]

    @property
    def hasobject(self) -> Any:
        return self.kind == "O"

    def __eq__(self, other: object) -> Any:
        try:
            return self is to_dtype(other)
        except TypeError:
            return NotImplemented

    def __setattr__(self, name: str, value: object) -> None:
        unsupported("assigning numpy.dtype." + name)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> Any:
        return "<U0" if self.kind == "U" else self.name

    def __repr__(self) -> Any:
        return "dtype('" + {"O": "O", "U": "<U"}.get(self.kind, self.name) + "')"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


leave_out(
    dtype,
    "newbyteorder __lt__ __le__ __gt__ __ge__ __len__ __getitem__ __mul__ __rmul__ __reduce__",
    "alignment base byteorder descr flags isalignedstruct isbuiltin num str",
)
dtype.__bool__ = lambda self: True  # type: ignore[attr-defined]


def _define(name: str, kind: str, size: int, char: str, aliases: str = "", is_storable: bool = True) -> dtype:
    made: dtype = new_object(dtype)
    low = -(1 << (8 * size - 1)) if kind == "i" else 0
    members = {"name": name, "kind": kind, "itemsize": size, "char": char, "_is_storable": is_storable}
    for key, value in (*members.items(), ("_low", low), ("_high", low + (1 << (8 * size)) - 1)):
        set_slot(made, key, value)
    for alias in (name, *aliases.split()):
        _BY_NAME[alias] = made
    for code in (char, kind + str(size)):
        for order in ("", "<", "=", "|"):
            _BY_NAME[order + code] = made
    return made


BOOL = _define("bool", "b", 1, "?", "bool_")
INT8 = _define("int8", "i", 1, "b", "byte")
INT16 = _define("int16", "i", 2, "h", "short")
INT32 = _define("int32", "i", 4, "i", "intc")
INT64 = _define("int64", "i", 8, "l", "int int_ intp long")
UINT8 = _define("uint8", "u", 1, "B", "ubyte")
UINT16 = _define("uint16", "u", 2, "H", "ushort")
UINT32 = _define("uint32", "u", 4, "I", "uintc")
UINT64 = _define("uint64", "u", 8, "L", "uint uintp ulong")
FLOAT32 = _define("float32", "f", 4, "f", "single")
FLOAT64 = _define("float64", "f", 8, "d", "float double")
# A program may name these and compare with them, but no array has one.
FLOAT16 = _define("float16", "f", 2, "e", "half", False)
COMPLEX64 = _define("complex64", "c", 8, "F", "csingle", False)
COMPLEX128 = _define("complex128", "c", 16, "D", "complex cdouble", False)
OBJECT = _define("object", "O", 8, "O", "object_", False)
TEXT = _define("str", "U", 0, "U", "str_", False)

_OF_BUILTIN = {bool: BOOL, int: INT64, float: FLOAT64, complex: COMPLEX128, object: OBJECT, str: TEXT}
_SIGNED = {2: INT16, 4: INT32, 8: INT64}


def to_dtype(value: Any) -> Any:
    cls = type_of(value)
    if cls is dtype:
        return value
    if value is None:
        return FLOAT64
    if cls is str:
        return concretize(_named, value)
    if is_instance(value, type):
        found = _OF_BUILTIN.get(value) or lookup(value, "_dtype")
        if type_of(found) is dtype:
            return found
        unsupported(f"the numpy dtype {value.__name__}")
    if is_instance(value, _scalars.generic):
        return value._dtype
    if cls is int or cls is float or cls is bool:
        raise TypeError(f"Cannot interpret '{value}' as a data type")
    unsupported(f"a numpy dtype given as {get_attribute(cls, '__name__')}")


def _named(name: str) -> Any:
    if name not in _BY_NAME:
        unsupported(f"the numpy dtype '{name}'")
    return _BY_NAME[name]


def storable(value: Any, default: Any = None) -> Any:
    """Read the dtype that an array is to have. `None` gives `default`."""
    if value is None:
        return default
    found = to_dtype(value)
    if not found._is_storable:
        unsupported(f"the numpy dtype {found.name}")
    return found


def is_integer(kind: dtype) -> bool:
    return kind.kind == "i" or kind.kind == "u"  # type: ignore[no-any-return]


def promote(first: dtype, second: dtype) -> dtype:
    if first is second or second is BOOL:
        return first
    if _RANKS[first.kind] > _RANKS[second.kind]:
        return promote(second, first)
    if first is BOOL:
        return second
    if first.kind == second.kind:
        return first if first.itemsize > second.itemsize else second
    if first.itemsize < second.itemsize:
        return second
    if second.kind == "f":
        return FLOAT64
    return _SIGNED.get(2 * first.itemsize, FLOAT64)


def common_dtype(kinds: Any) -> dtype:
    """Promote dtypes and the classes `int` and `float`, which stand for Python's scalars and have no size."""
    found: Any = None
    weak: Any = None
    # Floats go first, since promotion is not associative.
    for kind in kinds:
        if kind is int or kind is float:
            weak = float if weak is float else kind
        elif kind.kind == "f":
            found = kind if found is None else promote(found, kind)
    for kind in kinds:
        if kind is not int and kind is not float:
            found = kind if found is None else promote(found, kind)
    if weak is None or (found is not None and (found.kind == "f" or (weak is int and found is not BOOL))):
        return found  # type: ignore[no-any-return]
    return INT64 if weak is int else FLOAT64


def allows(source: dtype, target: dtype, casting: str) -> bool:
    if casting not in _CASTINGS:
        if casting == "same_value":
            unsupported("numpy's casting='same_value'")
        raise ValueError("casting must be one of 'no', 'equiv', 'safe', 'same_kind', 'unsafe'")
    if source is target or casting == "unsafe":
        return True
    if casting == "same_kind":
        return _RANKS[source.kind] <= _RANKS[target.kind]
    return casting == "safe" and promote(source, target) is target


def check_cast(source: dtype, target: dtype, casting: str) -> None:
    if not allows(source, target, casting):
        raise TypeError(f"Cannot cast array data from {source!r} to {target!r} according to the rule '{casting}'")
