"""The methods that `bytes` and `bytearray` share. Each gives a result of its receiver's builtin class."""

from typing import Any

from _prim import MISSING, exact, is_instance, special, to_index, to_list
from _prim.text import (
    all_in,
    any_in,
    change_case,
    codes_of,
    count_in,
    find_in,
    has_affix,
    join_texts,
    make_bytes,
    replace_in,
    split_lines,
    strip_ends,
)

from .._text import algorithms, codecs
from .._text.arguments import buffer, byte, bytes_like, class_name, has_index, join_source, position, size, string
from .._text.hexadecimal import to_hex
from .._text.percent import interpolate_bytes
from .bytearrays import new_bytearray

__all__: list[str] = []


def _like(this: object, data: bytes) -> Any:
    return data if is_instance(this, bytes) else new_bytearray(bytearray, codes_of(data))


def _each_like(this: object, pieces: Any) -> Any:
    return pieces if is_instance(this, bytes) else [_like(this, piece) for piece in pieces]


def from_arguments(kind: str, source: Any, encoding: object, errors: object) -> bytes:
    """Give the contents that the constructor of `bytes` or `bytearray` makes of its arguments."""
    name = encoding if encoding is MISSING else string(encoding, f"{kind}() argument 'encoding'")
    handler = "strict" if errors is MISSING else string(errors, f"{kind}() argument 'errors'")
    if is_instance(source, str) and name is not MISSING:
        return codecs.encode(exact(source), name, handler)
    if is_instance(source, str):
        raise TypeError("string argument without an encoding")
    if encoding is not MISSING or errors is not MISSING:
        raise TypeError(f"{'errors' if encoding is MISSING else 'encoding'} without a string argument")
    if source is MISSING:
        return b""
    length = _as_length(source) if has_index(source) else None
    if length is not None:
        if -(2**63) <= length < 0:
            raise ValueError("negative count")
        return b"\0" * length
    data: bytes | None = buffer(source)
    if data is not None:
        return data
    if special(source, "__iter__") is MISSING and special(source, "__getitem__") is MISSING:
        raise TypeError(f"cannot convert '{class_name(source)}' object to {kind}")
    message = f"{'bytes' if kind == 'bytes' else 'byte'} must be in range(0, 256)"
    return make_bytes([byte(item, message) for item in source])


def _as_length(source: Any) -> int | None:
    """An `__index__` that raises `TypeError`, as that of an array does, lets the object count as a sequence."""
    try:
        return to_index(source)
    except TypeError:
        return None


def _needle(sub: object) -> Any:
    data = buffer(sub)
    if data is not None:
        return data
    if not has_index(sub):
        raise TypeError(f"argument should be integer or bytes-like object, not '{class_name(sub)}'")
    return make_bytes((byte(sub),))


def _find(this: object, sub: object, start: object, end: object, from_right: bool) -> int:
    first, last = position(start), position(end)
    return find_in(bytes_like(this), _needle(sub), first, last, from_right)


def _found(index: int) -> int:
    if index < 0:
        raise ValueError("subsection not found")
    return index


def _has_any_affix(this: object, affixes: Any, start: object, end: object, method: str) -> bool:
    data, first, last, at_end = bytes_like(this), position(start), position(end), method == "endswith"
    if is_instance(affixes, tuple):
        return any(has_affix(data, bytes_like(affix), first, last, at_end) for affix in exact(affixes))
    affix = buffer(affixes)
    if affix is None:
        raise TypeError(f"{method} first arg must be bytes or a tuple of bytes, not {class_name(affixes)}")
    return has_affix(data, affix, first, last, at_end)


def _optional(value: object) -> bytes | None:
    return None if value is None else bytes_like(value)


def _fill(value: object, method: str) -> bytes:
    if is_instance(value, (bytes, bytearray)) and len(fill := bytes_like(value)) == 1:
        return fill
    raise TypeError(f"{method}() argument 2 must be a byte string of length 1, not {class_name(value)}")


def _joinable(index: int, item: object) -> Any:
    data = buffer(item)
    if data is None:
        raise TypeError(f"sequence item {index}: expected a bytes-like object, {class_name(item)} found")
    return data


def _is_all(this: object, table: str) -> bool:
    data = bytes_like(this)
    return (len(data) > 0) & all_in(data, table)


def contains(this: object, key: object, /) -> bool:
    return (make_bytes((byte(key),)) if has_index(key) else bytes_like(key)) in bytes_like(this)


def modulo(this: object, values: object, /) -> Any:
    return _like(this, interpolate_bytes(bytes_like(this), values))


def find(this: object, sub: object, start: object = None, end: object = None, /) -> int:
    return _find(this, sub, start, end, False)


def rfind(this: object, sub: object, start: object = None, end: object = None, /) -> int:
    return _find(this, sub, start, end, True)


def index(this: object, sub: object, start: object = None, end: object = None, /) -> int:
    return _found(_find(this, sub, start, end, False))


def rindex(this: object, sub: object, start: object = None, end: object = None, /) -> int:
    return _found(_find(this, sub, start, end, True))


def count(this: object, sub: object, start: object = None, end: object = None, /) -> int:
    first, last = position(start), position(end)
    return count_in(bytes_like(this), _needle(sub), first, last)


def startswith(this: object, prefix: object, start: object = None, end: object = None, /) -> bool:
    return _has_any_affix(this, prefix, start, end, "startswith")


def endswith(this: object, suffix: object, start: object = None, end: object = None, /) -> bool:
    return _has_any_affix(this, suffix, start, end, "endswith")


def removeprefix(this: object, prefix: object, /) -> Any:
    return _like(this, algorithms.without_prefix(bytes_like(this), bytes_like(prefix)))


def removesuffix(this: object, suffix: object, /) -> Any:
    return _like(this, algorithms.without_suffix(bytes_like(this), bytes_like(suffix)))


def strip(this: object, chars: object = None, /) -> Any:
    return _like(this, strip_ends(bytes_like(this), _optional(chars), True, True))


def lstrip(this: object, chars: object = None, /) -> Any:
    return _like(this, strip_ends(bytes_like(this), _optional(chars), True, False))


def rstrip(this: object, chars: object = None, /) -> Any:
    return _like(this, strip_ends(bytes_like(this), _optional(chars), False, True))


def split(this: object, /, sep: object = None, maxsplit: object = -1) -> Any:
    most = size(maxsplit)
    return _each_like(this, algorithms.split(bytes_like(this), _optional(sep), most))


def rsplit(this: object, /, sep: object = None, maxsplit: object = -1) -> Any:
    most = size(maxsplit)
    return _each_like(this, algorithms.split_from_right(bytes_like(this), _optional(sep), most))


def splitlines(this: object, /, keepends: object = False) -> Any:
    return _each_like(this, split_lines(bytes_like(this), bool(keepends)))


def partition(this: object, sep: object, /) -> Any:
    return tuple(_each_like(this, algorithms.partition(bytes_like(this), bytes_like(sep), False)))


def rpartition(this: object, sep: object, /) -> Any:
    return tuple(_each_like(this, algorithms.partition(bytes_like(this), bytes_like(sep), True)))


def replace(this: object, old: object, new: object, count: object = -1, /) -> Any:
    return _like(this, replace_in(bytes_like(this), bytes_like(old), bytes_like(new), size(count)))


def join(this: object, iterable_of_bytes: Any, /) -> Any:
    items = [_joinable(index, item) for index, item in enumerate(to_list(join_source(iterable_of_bytes)))]
    return _like(this, join_texts(bytes_like(this), items))


def center(this: object, width: object, fillchar: object = b" ", /) -> Any:
    return _like(this, algorithms.centered(bytes_like(this), size(width), _fill(fillchar, "center")))


def ljust(this: object, width: object, fillchar: object = b" ", /) -> Any:
    data = bytes_like(this)
    return _like(this, data + algorithms.padding(data, size(width), _fill(fillchar, "ljust")))


def rjust(this: object, width: object, fillchar: object = b" ", /) -> Any:
    data = bytes_like(this)
    return _like(this, algorithms.padding(data, size(width), _fill(fillchar, "rjust")) + data)


def zfill(this: object, width: object, /) -> Any:
    return _like(this, algorithms.zero_filled(bytes_like(this), size(width), b"0", b"+-"))


def expandtabs(this: object, /, tabsize: object = 8) -> Any:
    return _like(this, algorithms.tabs_expanded(bytes_like(this), to_index(tabsize), b" "))


def lower(this: object, /) -> Any:
    return _like(this, change_case(bytes_like(this), "lower"))


def upper(this: object, /) -> Any:
    return _like(this, change_case(bytes_like(this), "upper"))


def title(this: object, /) -> Any:
    return _like(this, change_case(bytes_like(this), "title"))


def capitalize(this: object, /) -> Any:
    return _like(this, change_case(bytes_like(this), "capitalize"))


def swapcase(this: object, /) -> Any:
    return _like(this, change_case(bytes_like(this), "swapcase"))


def isalnum(this: object, /) -> bool:
    return _is_all(this, "ascii_alnum")


def isalpha(this: object, /) -> bool:
    return _is_all(this, "ascii_alpha")


def isdigit(this: object, /) -> bool:
    return _is_all(this, "ascii_digit")


def isspace(this: object, /) -> bool:
    return _is_all(this, "ascii_space")


def isascii(this: object, /) -> bool:
    return all_in(bytes_like(this), "ascii")


def islower(this: object, /) -> bool:
    data = bytes_like(this)
    return any_in(data, "ascii_lower") & (not any_in(data, "ascii_upper"))


def isupper(this: object, /) -> bool:
    data = bytes_like(this)
    return any_in(data, "ascii_upper") & (not any_in(data, "ascii_lower"))


def istitle(this: object, /) -> bool:
    return algorithms.is_title(bytes_like(this), "ascii_upper", "ascii_lower")


def decode(this: object, /, encoding: object = "utf-8", errors: object = "strict") -> str:
    return codecs.decode(bytes_like(this), encoding, errors, "decode")


def hex(this: object, /, sep: object = MISSING, bytes_per_sep: object = 1) -> str:
    return to_hex(bytes_like(this), sep, bytes_per_sep)


def translate(this: object, table: object, /, delete: object = b"") -> Any:
    mapping = _optional(table)
    if mapping is not None and len(mapping) != 256:
        raise ValueError("translation table must be 256 characters long")
    deleted = bytes_like(delete)
    kept = [code for code in codes_of(bytes_like(this)) if make_bytes((code,)) not in deleted]
    return _like(this, make_bytes(kept if mapping is None else [mapping[code] for code in kept]))


def maketrans(frm: object, to: object, /) -> bytes:
    sources, targets = bytes_like(frm), bytes_like(to)
    if len(sources) != len(targets):
        raise ValueError("maketrans arguments must have same length")
    table = list(range(256))
    for index, source in enumerate(sources):
        table[source] = targets[index]
    return make_bytes(table)
