"""`string`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from _prim import MISSING

from ._text import braces

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = "01234567"
punctuation = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _Placeholders:
    """The `pattern` of a template, whose groups are `escaped`, `named`, `braced` and `invalid`. It is compiled late."""

    def __init__(self, source: Any = None) -> None:
        self.source = source

    def __get__(self, instance: object, cls: Any) -> Any:
        source = self.source
        if source is None:
            mark, inner = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
            source = (
                rf"{mark}(?:(?P<escaped>{mark})|(?P<named>{cls.idpattern})|\{{(?P<braced>{inner})\}}|(?P<invalid>))"
            )
        return re.compile(source, cls.flags | re.VERBOSE)


def _name_in(found: Any, pattern: Any) -> Any:
    name = found["named"] or found["braced"]
    if name is None and found["escaped"] is None and found["invalid"] is None:
        raise ValueError("Unrecognized named group in pattern", pattern)
    return name


class Template:
    delimiter = "$"
    idpattern = r"(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int = 2  # re.IGNORECASE, which is not worth importing `re` for
    pattern: Any = _Placeholders()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.pattern = _Placeholders(vars(cls).get("pattern")).__get__(None, cls)

    def __init__(self, template: str) -> None:
        self.template = template

    def _fill(self, mapping: Any, keywords: dict[str, object], is_safe: bool) -> Any:
        def replacement(found: Any) -> Any:
            name = _name_in(found, self.pattern)
            if name is not None:
                try:
                    return str(keywords[name] if mapping is MISSING or name in keywords else mapping[name])
                except KeyError:
                    if not is_safe:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif not is_safe:
                lines = self.template[: found.start("invalid")].splitlines(keepends=True) or [" "]
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return found[0]

        return self.pattern.sub(replacement, self.template)

    def substitute(self, mapping: Any = MISSING, /, **kws: object) -> Any:
        return self._fill(mapping, kws, False)

    def safe_substitute(self, mapping: Any = MISSING, /, **kws: object) -> Any:
        return self._fill(mapping, kws, True)

    def is_valid(self) -> bool:
        for found in self.pattern.finditer(self.template):
            if _name_in(found, self.pattern) is None and found["invalid"] is not None:
                return False
        return True

    def get_identifiers(self) -> list[str]:
        names = [_name_in(found, self.pattern) for found in self.pattern.finditer(self.template)]
        return [name for name in dict.fromkeys(names) if name is not None]


class Formatter:
    def format(self, format_string: str, /, *args: object, **kwargs: object) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
        used: set[int | str] = set()
        result = self._vformat(format_string, args, kwargs, used, 2)[0]
        self.check_unused_args(used, args, kwargs)
        return result

    def _vformat(
        self, format_string: str, args: Any, kwargs: Any, used_args: Any, recursion_depth: int, auto_arg_index: int = 0
    ) -> tuple[str, int]:
        """Give the text and the next automatic index, which is `False` once a field has had a number of its own."""
        if recursion_depth < 0:
            raise ValueError("Max string recursion exceeded")
        text, index = "", auto_arg_index
        for literal, name, spec, conversion in self.parse(format_string):
            text += literal or ""
            if name is None:
                continue
            if (name == "" and index is False) or (name.isdigit() and index):
                raise ValueError("cannot switch from manual field specification to automatic field numbering")
            if name == "":
                name, index = str(index), index + 1
            elif name.isdigit():
                index = False
            value, key = self.get_field(name, args, kwargs)
            used_args.add(key)
            value = self.convert_field(value, conversion)
            spec, index = self._vformat(spec or "", args, kwargs, used_args, recursion_depth - 1, index)
            text += self.format_field(value, spec)
        return text, index

    def parse(self, format_string: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
        return braces.parse(format_string)

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, int | str]:
        key, accesses = braces.split_name(field_name)
        return braces.follow(self.get_value(key, args, kwargs), accesses), key

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        return (args if isinstance(key, int) else kwargs)[key]

    def check_unused_args(self, used_args: set[int | str], args: Any, kwargs: Any) -> None:
        """A hook for subclasses."""

    def convert_field(self, value: object, conversion: str | None) -> object:
        return value if conversion is None else braces.convert(value, conversion)

    def format_field(self, value: object, format_spec: str) -> str:
        return format(value, format_spec)
