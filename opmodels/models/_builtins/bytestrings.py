"""`bytes`."""

from typing import Any

from _prim import MISSING, box, exact, hash_of, is_instance, iterate, lazy, special, to_index

from .._text.arguments import buffer, class_name, defers_to, has_index, plain_slice, repeated
from .._text.hexadecimal import from_hex
from .._text.quoting import quoted_bytes
from . import bytemethods as shared
from .memoryviews import view_of

__all__ = ["bytes"]


class bytes:
    __slots__ = ()

    def __new__(cls, source: Any = MISSING, encoding: object = MISSING, errors: object = MISSING) -> Any:
        is_alone = source is not MISSING and encoding is MISSING and errors is MISSING
        convert = special(source, "__bytes__") if is_alone else MISSING
        if convert is MISSING:
            return box(cls, shared.from_arguments("bytes", source, encoding, errors))
        data = convert()
        if not is_instance(data, bytes):
            raise TypeError(f"__bytes__ returned non-bytes (type {class_name(data)})")
        return data if cls is bytes else box(cls, exact(data))

    @classmethod
    def fromhex(cls: Any, string: object, /) -> Any:
        return cls(from_hex(string))

    def __bytes__(self) -> Any:
        return self

    def __buffer__(this: Any, flags: int, /) -> Any:
        return view_of(this)

    def __repr__(self) -> str:
        return lazy(quoted_bytes, self)

    def __str__(self) -> str:
        return repr(self)

    def __hash__(self) -> int:
        return hash_of(self)

    def __len__(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return iterate(self)

    def __getnewargs__(self) -> Any:
        return (self,)

    def __getitem__(self, key: Any, /) -> Any:
        if is_instance(key, slice):
            return self[plain_slice(key)]
        if not has_index(key):
            raise TypeError(f"byte indices must be integers or slices, not {class_name(key)}")
        return self[to_index(key)]

    def __add__(self, other: object, /) -> Any:
        data = buffer(other)
        if data is not None:
            return self + data
        if defers_to(other, "__radd__"):
            return NotImplemented
        raise TypeError(f"can't concat {class_name(other)} to bytes")

    def __mul__(self, count: object, /) -> Any:
        return repeated(self, count, "__rmul__")

    def __rmul__(self, count: object, /) -> Any:
        return repeated(self, count, "")

    def __rmod__(this: Any, template: object, /) -> Any:
        return shared.modulo(template, this) if is_instance(template, bytes) else NotImplemented

    def __eq__(self, other: object, /) -> Any:
        return self == exact(other) if is_instance(other, bytes) else NotImplemented

    def __ne__(self, other: object, /) -> Any:
        return self != exact(other) if is_instance(other, bytes) else NotImplemented

    def __lt__(self, other: object, /) -> Any:
        return self < exact(other) if is_instance(other, bytes) else NotImplemented

    def __le__(self, other: object, /) -> Any:
        return self <= exact(other) if is_instance(other, bytes) else NotImplemented

    def __gt__(self, other: object, /) -> Any:
        return self > exact(other) if is_instance(other, bytes) else NotImplemented

    def __ge__(self, other: object, /) -> Any:
        return self >= exact(other) if is_instance(other, bytes) else NotImplemented

    __contains__ = shared.contains
    __mod__ = shared.modulo
    maketrans = staticmethod(shared.maketrans)
    find = shared.find
    rfind = shared.rfind
    index = shared.index
    rindex = shared.rindex
    count = shared.count
    startswith = shared.startswith
    endswith = shared.endswith
    removeprefix = shared.removeprefix
    removesuffix = shared.removesuffix
    strip = shared.strip
    lstrip = shared.lstrip
    rstrip = shared.rstrip
    split = shared.split
    rsplit = shared.rsplit
    splitlines = shared.splitlines
    partition = shared.partition
    rpartition = shared.rpartition
    replace = shared.replace
    join = shared.join
    center = shared.center
    ljust = shared.ljust
    rjust = shared.rjust
    zfill = shared.zfill
    expandtabs = shared.expandtabs
    lower = shared.lower
    upper = shared.upper
    title = shared.title
    capitalize = shared.capitalize
    swapcase = shared.swapcase
    isalnum = shared.isalnum
    isalpha = shared.isalpha
    isdigit = shared.isdigit
    isspace = shared.isspace
    isascii = shared.isascii
    islower = shared.islower
    isupper = shared.isupper
    istitle = shared.istitle
    decode = shared.decode
    hex = shared.hex
    translate = shared.translate
