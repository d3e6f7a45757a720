"""`str`."""

from typing import Any

from _prim import MISSING, box, exact, hash_of, is_instance, iterate, lazy, to_index, to_list, type_of
from _prim.text import (
    all_in,
    any_in,
    change_case,
    code_of,
    count_in,
    find_in,
    has_affix,
    join_plain,
    look_up,
    replace_in,
    split_lines,
    strip_ends,
)

from .._text import algorithms, translation
from .._text.arguments import (
    class_name,
    defers_to,
    has_index,
    join_source,
    plain_slice,
    position,
    repeated,
    size,
    string,
)
from .._text.braces import format_template
from .._text.codecs import decode_object, encode
from .._text.percent import interpolate
from .._text.quoting import quoted
from .._text.specs import format_str
from .formatting import to_str

__all__ = ["str"]


def _fill(char: object) -> Any:
    if not is_instance(char, str):
        raise TypeError(f"The fill character must be a unicode character, not {class_name(char)}")
    fill = exact(char)
    if len(fill) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return fill


def _optional(value: object, message: str) -> Any:
    if value is None or is_instance(value, str):
        return exact(value)
    raise TypeError(message)


def _separator(value: object, expected: str) -> Any:
    if is_instance(value, str):
        return exact(value)
    raise TypeError(f"must be {expected}, not {class_name(value)}")


def _index(found: int) -> int:
    if found < 0:
        raise ValueError("substring not found")
    return found


def _has_any_affix(text: str, affixes: Any, start: object, end: object, method: str) -> bool:
    first, last, at_end = position(start), position(end), method == "endswith"
    if is_instance(affixes, str):
        return has_affix(text, exact(affixes), first, last, at_end)
    if not is_instance(affixes, tuple):
        raise TypeError(f"{method} first arg must be str or a tuple of str, not {class_name(affixes)}")
    for affix in exact(affixes):
        if not is_instance(affix, str):
            raise TypeError(f"tuple for {method} must only contain str, not {class_name(affix)}")
        if has_affix(text, exact(affix), first, last, at_end):
            return True
    return False


def _joinable(items: list[Any]) -> list[str]:
    for index, item in enumerate(items):
        if not is_instance(item, str):
            raise TypeError(f"sequence item {index}: expected str instance, {class_name(item)} found")
    return [exact(item) for item in items]


class str:
    __slots__ = ()

    def __new__(cls, object: Any = MISSING, encoding: Any = MISSING, errors: Any = MISSING) -> Any:
        if encoding is not MISSING or errors is not MISSING:
            return box(cls, decode_object(object, encoding, errors))
        text = "" if object is MISSING else to_str(object)
        return text if cls is str else box(cls, exact(text))

    def __str__(self) -> Any:
        return self

    def __repr__(self) -> Any:
        return lazy(quoted, self)

    def __format__(this: Any, format_spec: Any, /) -> Any:
        spec = string(format_spec, "__format__() argument")
        return format_str(this, spec) if spec else to_str(this)

    def __hash__(self) -> int:
        return hash_of(self)

    def __len__(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return iterate(self)

    def __getnewargs__(self) -> Any:
        # CPython gives a copy.
        return (self[:1] + self[1:],)

    def __getitem__(self, key: Any, /) -> Any:
        if is_instance(key, slice):
            return self[plain_slice(key)]
        if not has_index(key):
            raise TypeError(f"string indices must be integers, not '{class_name(key)}'")
        return self[to_index(key)]

    def __contains__(self, part: object, /) -> bool:
        if not is_instance(part, str):
            raise TypeError(f"'in <string>' requires string as left operand, not {class_name(part)}")
        return exact(part) in self

    def __add__(self, other: object, /) -> Any:
        if is_instance(other, str):
            return self + exact(other)
        if defers_to(other, "__radd__"):
            return NotImplemented
        raise TypeError(f'can only concatenate str (not "{class_name(other)}") to str')

    def __mul__(self, count: object, /) -> Any:
        return repeated(self, count, "__rmul__")

    def __rmul__(self, count: object, /) -> Any:
        return repeated(self, count, "")

    def __mod__(self, values: object, /) -> Any:
        return interpolate(self, values, False)

    def __rmod__(this: Any, template: object, /) -> Any:
        return interpolate(exact(template), this, False) if is_instance(template, str) else NotImplemented

    def __eq__(self, other: object, /) -> Any:
        return self == exact(other) if is_instance(other, str) else NotImplemented

    def __ne__(self, other: object, /) -> Any:
        return self != exact(other) if is_instance(other, str) else NotImplemented

    def __lt__(self, other: object, /) -> Any:
        return self < exact(other) if is_instance(other, str) else NotImplemented

    def __le__(self, other: object, /) -> Any:
        return self <= exact(other) if is_instance(other, str) else NotImplemented

    def __gt__(self, other: object, /) -> Any:
        return self > exact(other) if is_instance(other, str) else NotImplemented

    def __ge__(self, other: object, /) -> Any:
        return self >= exact(other) if is_instance(other, str) else NotImplemented

    def find(self, sub: object, start: object = None, end: object = None, /) -> int:
        return find_in(self, string(sub, "find() argument 1"), position(start), position(end), False)

    def rfind(self, sub: object, start: object = None, end: object = None, /) -> int:
        return find_in(self, string(sub, "rfind() argument 1"), position(start), position(end), True)

    def index(self, sub: object, start: object = None, end: object = None, /) -> int:
        return _index(find_in(self, string(sub, "index() argument 1"), position(start), position(end), False))

    def rindex(self, sub: object, start: object = None, end: object = None, /) -> int:
        return _index(find_in(self, string(sub, "rindex() argument 1"), position(start), position(end), True))

    def count(self, sub: object, start: object = None, end: object = None, /) -> int:
        return count_in(self, string(sub, "count() argument 1"), position(start), position(end))

    def startswith(self, prefix: object, start: object = None, end: object = None, /) -> bool:
        return _has_any_affix(self, prefix, start, end, "startswith")

    def endswith(self, suffix: object, start: object = None, end: object = None, /) -> bool:
        return _has_any_affix(self, suffix, start, end, "endswith")

    def removeprefix(self, prefix: object, /) -> Any:
        return algorithms.without_prefix(self, string(prefix, "removeprefix() argument"))

    def removesuffix(self, suffix: object, /) -> Any:
        return algorithms.without_suffix(self, string(suffix, "removesuffix() argument"))

    def strip(self, chars: object = None, /) -> Any:
        return strip_ends(self, _optional(chars, "strip arg must be None or str"), True, True)

    def lstrip(self, chars: object = None, /) -> Any:
        return strip_ends(self, _optional(chars, "lstrip arg must be None or str"), True, False)

    def rstrip(self, chars: object = None, /) -> Any:
        return strip_ends(self, _optional(chars, "rstrip arg must be None or str"), False, True)

    def split(self, /, sep: object = None, maxsplit: object = -1) -> Any:
        most = size(maxsplit)
        return algorithms.split(self, None if sep is None else _separator(sep, "str or None"), most)

    def rsplit(self, /, sep: object = None, maxsplit: object = -1) -> Any:
        most = size(maxsplit)
        return algorithms.split_from_right(self, None if sep is None else _separator(sep, "str or None"), most)

    def splitlines(self, /, keepends: object = False) -> Any:
        return split_lines(self, bool(keepends))

    def partition(self, sep: object, /) -> Any:
        return algorithms.partition(self, _separator(sep, "str"), False)

    def rpartition(self, sep: object, /) -> Any:
        return algorithms.partition(self, _separator(sep, "str"), True)

    def replace(self, old: object, new: object, /, count: object = -1) -> Any:
        return replace_in(self, string(old, "replace() argument 1"), string(new, "replace() argument 2"), size(count))

    def join(self, iterable: Any, /) -> Any:
        items = iterable if type_of(iterable) is list else to_list(join_source(iterable))
        joined = join_plain(self, items)
        return algorithms.join_lazily(self, _joinable(items)) if joined is None else joined

    def center(self, width: object, fillchar: object = " ", /) -> Any:
        return algorithms.centered(self, size(width), _fill(fillchar))

    def ljust(self, width: object, fillchar: object = " ", /) -> Any:
        return self + algorithms.padding(self, size(width), _fill(fillchar))

    def rjust(self, width: object, fillchar: object = " ", /) -> Any:
        return algorithms.padding(self, size(width), _fill(fillchar)) + self

    def zfill(self, width: object, /) -> Any:
        return algorithms.zero_filled(self, size(width), "0", "+-")

    def expandtabs(self, /, tabsize: object = 8) -> Any:
        return algorithms.tabs_expanded(self, to_index(tabsize), " ")

    def lower(self) -> Any:
        return change_case(self, "lower")

    def upper(self) -> Any:
        return change_case(self, "upper")

    def casefold(self) -> Any:
        return change_case(self, "casefold")

    def title(self) -> Any:
        return change_case(self, "title")

    def capitalize(self) -> Any:
        return change_case(self, "capitalize")

    def swapcase(self) -> Any:
        return change_case(self, "swapcase")

    def isalnum(self) -> bool:
        return (len(self) > 0) & all_in(self, "alnum")

    def isalpha(self) -> bool:
        return (len(self) > 0) & all_in(self, "alpha")

    def isdecimal(self) -> bool:
        return (len(self) > 0) & all_in(self, "decimal")

    def isdigit(self) -> bool:
        return (len(self) > 0) & all_in(self, "digit")

    def isnumeric(self) -> bool:
        return (len(self) > 0) & all_in(self, "numeric")

    def isspace(self) -> bool:
        return (len(self) > 0) & all_in(self, "space")

    def isascii(self) -> bool:
        return all_in(self, "ascii")

    def isprintable(self) -> bool:
        return all_in(self, "printable")

    def islower(self) -> bool:
        return any_in(self, "lower") & (not any_in(self, "upper_or_title"))

    def isupper(self) -> bool:
        return any_in(self, "upper") & (not any_in(self, "lower_or_title"))

    def istitle(self) -> bool:
        return algorithms.is_title(self, "upper_or_title", "lower")

    def isidentifier(self) -> bool:
        return len(self) > 0 and look_up(code_of(self), "name_start") == 1 and all_in(self[1:], "name_rest")

    def encode(self, /, encoding: object = "utf-8", errors: object = "strict") -> Any:
        name = string(encoding, "encode() argument 'encoding'")
        return encode(self, name, string(errors, "encode() argument 'errors'"))

    def format(self, /, *args: object, **kwargs: object) -> Any:
        return format_template(self, args, kwargs)

    def format_map(self, mapping: Any, /) -> Any:
        return format_template(self, None, mapping)

    def translate(self, table: Any, /) -> Any:
        return translation.translate(self, table)

    @staticmethod
    def maketrans(x: Any, y: Any = MISSING, z: Any = MISSING, /) -> Any:
        return translation.make_table(x, y, z)
