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


class Template:
    delimiter = "$"
    idpattern = r"(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int = 2  # re.IGNORECASE, which is not worth importing `re` for

    def __init__(self, template: str) -> None:
        self.template = template

    def _placeholders(self) -> Any:
        """Compile the pattern whose groups are `escaped`, `named`, `braced` and `invalid`."""
        cls = type(self)
        source = getattr(cls, "pattern", None)
        if source is None:
            mark, inner = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
            source = (
                rf"{mark}(?:(?P<escaped>{mark})|(?P<named>{cls.idpattern})|\{{(?P<braced>{inner})\}}|(?P<invalid>))"
            )
        return re.compile(source, cls.flags | re.VERBOSE)

    def _fill(self, mapping: Any, keywords: dict[str, object], is_safe: bool) -> Any:
        def replacement(found: Any) -> Any:
            name = found["named"] or found["braced"]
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

        return self._placeholders().sub(replacement, self.template)

    def substitute(self, mapping: Any = MISSING, /, **kws: object) -> Any:
        return self._fill(mapping, kws, False)

    def safe_substitute(self, mapping: Any = MISSING, /, **kws: object) -> Any:
        return self._fill(mapping, kws, True)

    def is_valid(self) -> bool:
        return all(found["invalid"] is None for found in self._placeholders().finditer(self.template))

    def get_identifiers(self) -> list[str]:
        names = [found["named"] or found["braced"] for found in self._placeholders().finditer(self.template)]
        return [name for name in dict.fromkeys(names) if name is not None]


class Formatter:
    def format(self, format_string: str, /, *args: object, **kwargs: object) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
        used: set[int | str] = set()
        numbering = braces.Numbering()

        def expand(template: str, depth: int) -> str:
            if depth < 0:
                raise ValueError("Max string recursion exceeded")
            text = ""
            for literal, name, spec, conversion in self.parse(template):
                text += literal or ""
                if name is None:
                    continue
                if name == "" or name.isdigit():
                    index = numbering.index(int(name) if name else None)
                    name = name or str(index)
                value, key = self.get_field(name, args, kwargs)
                used.add(key)
                text += self.format_field(self.convert_field(value, conversion), expand(spec or "", depth - 1))
            return text

        result = expand(format_string, 2)
        self.check_unused_args(used, args, kwargs)
        return result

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
