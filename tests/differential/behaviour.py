"""What one run of a case did, in a form that compares exactly and reads like Python."""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import commonprefix

from .domains import Scalar

SCALAR, NONE, STR, BYTES, TUPLE, LIST, DICT, SET, NAMED, END = range(10)
BRACKETS = {TUPLE: "({})", LIST: "[{}]", DICT: "dict({})", SET: "set({})", NAMED: "<{}>"}
COMPLETED = "completed"
CONTEXT = 120


@dataclass(frozen=True)
class Behaviour:
    values: tuple[str, ...]
    """The observed values. Printing them tells 1, 1.0 and True apart, and 0.0 from -0.0, and equates NaNs."""
    end: str
    """`completed`, `raised CLASS`, `unknown REASON: DETAIL`, or what is wrong with the run."""

    @property
    def is_unknown(self) -> bool:
        return self.end.startswith("unknown ")

    def __str__(self) -> str:
        return "; ".join((*self.values, self.end))

    def difference(self, other: "Behaviour") -> tuple[str, str]:
        """Show both from shortly before their first difference."""
        pairs = zip(self.values, other.values, strict=False)
        start = next((index for index, (a, b) in enumerate(pairs) if a != b), min(len(self.values), len(other.values)))
        first, second = (str(Behaviour(each.values[start : start + 2], each.end)) for each in (self, other))
        skipped = max(0, len(commonprefix([first, second])) - CONTEXT)
        return first[skipped:], second[skipped:]


def decode(scalars: list[Scalar], end: str) -> Behaviour:
    """Undo `probe.flatten`. A value that a cut interrupted is left out."""
    stream = iter(scalars)
    values = []
    try:
        for tag in stream:
            values.append(read(tag, stream))
    except StopIteration:
        pass
    except (KeyError, TypeError, ValueError, OverflowError):
        values.append(f"(garbled: {scalars})")
    return Behaviour(tuple(values), end)


def read(tag: Scalar, stream: Iterator[Scalar]) -> str:
    if tag == SCALAR:
        value = next(stream)
        return hex(value) if type(value) is int and value.bit_length() > 1000 else repr(value)
    if tag == NONE:
        return "None"
    if tag in (STR, BYTES):
        points = [int(next(stream)) for _ in range(int(next(stream)))]
        return ascii("".join(map(chr, points)) if tag == STR else bytes(points))
    items = []
    while (inner := next(stream)) != END:
        items.append(read(inner, stream))
    return BRACKETS[int(tag)].format(", ".join(sorted(items) if tag == SET else items))
