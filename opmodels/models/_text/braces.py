"""The templates of `str.format`."""

from collections.abc import Iterator
from typing import Any

from _prim import concretize, is_concrete

from .._builtins.formatting import format_field
from .algorithms import join_lazily


def _name_end(template: str, index: int) -> int:
    """Find the `}`, `:` or `!` that ends a field's name. Square brackets hide them."""
    while index < len(template):
        char = template[index]
        if char in "}:!":
            return index
        if char == "{":
            raise ValueError("unexpected '{' in field name")
        index = template.find("]", index) if char == "[" else index + 1
        if index < 0:
            break
    raise ValueError("expected '}' before end of string")


def _spec_end(template: str, start: int) -> int:
    depth = 1
    for index in range(start, len(template)):
        depth += (template[index] == "{") - (template[index] == "}")
        if depth == 0:
            return index
    raise ValueError("unmatched '{' in format spec")


def _read_field(template: str, start: int) -> tuple[str, str, str | None, int]:
    """Read the name, spec and conversion that follow a `{`. Also returns the position after the field."""
    index = _name_end(template, start)
    name, conversion = template[start:index], None
    if template[index] == "!":
        conversion = template[index + 1 : index + 2]
        if not conversion:
            raise ValueError("end of string while looking for conversion specifier")
        index += 2
        if template[index : index + 1] not in ("}", ":", ""):
            raise ValueError("expected ':' after conversion specifier")
    if template[index : index + 1] == "}":
        return name, "", conversion, index + 1
    end = _spec_end(template, index + 1)
    return name, template[index + 1 : end], conversion, end + 1


def parse(template: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
    """Yield each run of literal text with the name, spec and conversion of the field after it, if there is one."""
    index = 0
    while index < len(template):
        opening, closing = template.find("{", index), template.find("}", index)
        found = opening if closing < 0 or 0 <= opening < closing else closing
        if found < 0:
            yield template[index:], None, None, None
            return
        brace, following = template[found], template[found + 1 : found + 2]
        if following == brace:
            yield template[index : found + 1], None, None, None
            index = found + 2
        elif brace == "}" or not following:
            raise ValueError(f"Single '{brace}' encountered in format string")
        else:
            name, spec, conversion, end = _read_field(template, found + 1)
            yield template[index:found], name, spec, conversion
            index = end


def _key(text: str) -> int | str:
    if not text.isdecimal():
        return text
    if int(text) >= 2**63:
        raise ValueError("Too many decimal digits in format string")
    return int(text)


def _first_part(name: str) -> str:
    return name.partition(".")[0].partition("[")[0]


def split_name(name: str) -> tuple[int | str, str]:
    """Split a field's name into its argument and the accesses that follow."""
    first = _first_part(name)
    return _key(first), name[len(first) :]


def follow(value: Any, accesses: str) -> Any:
    """Apply the `.attribute` and `[key]` parts of a field's name."""
    while accesses:
        if accesses[0] == ".":
            part = _first_part(accesses[1:])
            rest = accesses[len(part) + 1 :]
        elif accesses[0] == "[":
            part, closed, rest = accesses[1:].partition("]")
            if not closed:
                raise ValueError("Missing ']' in format string")
        else:
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        if not part:
            raise ValueError("Empty attribute in format string")
        value = getattr(value, part) if accesses[0] == "." else value[_key(part)]
        accesses = rest
    return value


def convert(value: object, conversion: str) -> object:
    if conversion not in ("r", "s", "a"):
        shown = conversion if " " < conversion < "\x7f" else f"\\x{ord(conversion):x}"
        raise ValueError(f"Unknown conversion specifier {shown}")
    return format_field(value, conversion, "")


class Numbering:
    """Numbers the positional fields of one template, which are all automatic or all manual."""

    __slots__ = ("automatic", "manual")

    def __init__(self) -> None:
        self.automatic = 0
        self.manual = False

    def index(self, given: int | None) -> int:
        if given is not None:
            if self.automatic:
                raise ValueError("cannot switch from automatic field numbering to manual field specification")
            self.manual = True
            return given
        if self.manual:
            raise ValueError("cannot switch from manual field specification to automatic field numbering")
        self.automatic += 1
        return self.automatic - 1


def _argument(key: Any, args: tuple[object, ...] | None, keywords: Any, numbering: Numbering) -> Any:
    if key != "" and isinstance(key, str):
        return keywords[key]
    index = numbering.index(None if key == "" else key)
    if args is None:
        raise ValueError("Format string contains positional fields")
    if index >= len(args):
        raise IndexError(f"Replacement index {index} out of range for positional args tuple")
    return args[index]


def _expand(template: str, args: tuple[object, ...] | None, keywords: Any, numbering: Numbering, depth: int) -> str:
    if depth == 0:
        raise ValueError("Max string recursion exceeded")
    pieces = []
    for literal, name, spec, conversion in parse(template):
        pieces.append(literal)
        if name is None or spec is None:
            continue
        key, accesses = split_name(name)
        value = follow(_argument(key, args, keywords, numbering), accesses)
        if conversion is not None and conversion != "\0":
            value = convert(value, conversion)
        if "{" in spec:
            spec = _expand(spec, args, keywords, numbering, depth - 1)
        pieces.append(format_field(value, "", spec))
    return join_lazily("", pieces)


def format_template(template: str, args: tuple[object, ...] | None, keywords: Any) -> str:
    """Fill a template; `args` is `None` for `format_map`.

    A symbolic template that holds a brace must have few enough values to try each.
    """
    if is_concrete(template):
        return _expand(template, args, keywords, Numbering(), 2)
    if "{" not in template and "}" not in template:
        return template
    return concretize(lambda known: format_template(known, args, keywords), template)
