"""`str` and `repr`. The text of values that depend on the input may be printed, but reading it is unsupported."""

from typing import Any

from _prim import is_concrete, lazy, to_index, unsupported
from _prim.numeric import is_finite

from ._casting import narrow
from ._dtypes import BOOL, FLOAT32, FLOAT64, INT64
from ._layout import Shape, dense_strides, size_of
from ._storage import items

_options: dict[str, Any] = {"precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False}
_GAP = "..."


def set_printoptions(
    precision: Any = None,
    threshold: Any = None,
    edgeitems: Any = None,
    linewidth: Any = None,
    suppress: Any = None,
    *arguments: Any,
    **keywords: Any,
) -> None:
    if arguments or keywords or (edgeitems is not None and edgeitems < 1) or (precision is not None and precision < 0):
        unsupported(f"this argument of numpy.set_printoptions: {', '.join(keywords)}")
    wanted = (precision if precision is None else to_index(precision), threshold, edgeitems, linewidth, suppress)
    for name, value in zip(tuple(_options), wanted):
        if value is not None:
            _options[name] = value


class printoptions:
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._wanted = arguments, keywords

    def __enter__(self) -> None:
        self._before = dict(_options)
        set_printoptions(*self._wanted[0], **self._wanted[1])

    def __exit__(self, *exception: object) -> Any:
        _options.update(self._before)
        return False


def _shortest(x: float, dtype: Any) -> float:
    """Give the double whose `repr` has the fewest digits that identify `x` in its dtype."""
    if dtype is FLOAT32 and is_finite(x):
        for digits in range(9):
            candidate = float(f"{x:.{digits}e}")
            if narrow(candidate) == x:
                return candidate
    return x


def scalar_text(value: Any, dtype: Any) -> str:
    return lazy(_single_text, value) if dtype is FLOAT32 else repr(value)


def _single_text(x: float) -> str:
    if not is_concrete(x):
        unsupported("reading the text of a numpy.float32 that depends on the input")
    if x == 0 or not is_finite(x) or 1e-4 <= abs(x) < 1e6:
        return repr(_shortest(x, FLOAT32))
    whole, fraction, exponent = _scientific(x, FLOAT32, 16)
    return f"{whole}{'.' if fraction else ''}{fraction}e{exponent:+03}"


def _scientific(x: float, dtype: Any, most: int) -> tuple[str, str, int]:
    """Give the digits before the point, the fewest after it up to `most`, and the exponent."""
    for digits in range(most + 1):
        text = f"{x:#.{digits}e}"
        if (narrow(float(text)) if dtype is FLOAT32 else float(text)) == x:
            break
    number, _, exponent = text.partition("e")
    whole, _, fraction = number.partition(".")
    return whole, fraction.rstrip("0"), int(exponent)


def _positional(x: float, dtype: Any, most: int) -> tuple[str, str, int]:
    text = repr(_shortest(x, dtype))
    if "e" in text:
        _, fraction, exponent = _scientific(x, dtype, 16)
        text = f"{_shortest(x, dtype):#.{len(fraction) - exponent}f}"
    if len(text.partition(".")[2]) > most:
        text = f"{x:#.{most}f}"
    whole, _, fraction = text.partition(".")
    return whole, fraction.rstrip("0"), 0


def _float_words(values: list[float], dtype: Any, precision: int, suppress: bool) -> list[str]:
    finite = [x for x in values if is_finite(x)]
    sizes = [abs(x) for x in finite if x != 0]
    fit = narrow if dtype is FLOAT32 else float
    is_scientific = bool(sizes) and (
        max(sizes) >= (1e6 if dtype is FLOAT32 else 1e8)
        or (not suppress and (min(sizes) < fit(1e-4) or fit(max(sizes) / min(sizes)) > 1000.0))
    )
    parts = [(_scientific if is_scientific else _positional)(x, dtype, precision) for x in finite]
    after = max([len(part[1]) for part in parts], default=0)
    if is_scientific:
        width = max([len(f"{part[2]:+03}") for part in parts])
        pairs = [f"{x:#.{after}e}".partition("e") for x in finite]
        words = [f"{number}e{int(exponent):+0{width}}" for number, _, exponent in pairs]
    else:
        words = [whole + "." + fraction.ljust(after) for whole, fraction, _ in parts]
    rest = iter(words)
    return [next(rest) if is_finite(x) else repr(x) for x in values]


def _shown(length: int, edge: Any) -> list[Any]:
    if edge is None or length <= 2 * edge:
        return list(range(length))
    return [*range(edge), None, *range(length - edge, length)]


def _text(values: tuple[Any, ...], shape: Shape, dtype: Any, is_repr: bool, options: Any) -> str:
    if not is_concrete((values, options)):
        unsupported("reading the text of a numpy array that depends on the input")
    precision, threshold, edge, width, suppress = options
    edge = edge if size_of(shape) > threshold else None
    if dtype.kind == "f":
        words = _float_words(list(values), dtype, precision, suppress)
    else:
        words = [repr(value) for value in values]
    widest = 5 if dtype is BOOL and shape else max([len(word) for word in words], default=0)
    rest = iter([word.rjust(widest) for word in words])
    separator, indent = (", ", " " * 7) if is_repr else (" ", " ")
    body = "[]" if 0 in shape else _block(rest, shape, edge, separator, indent, width - is_repr)
    if not is_repr:
        return body
    extras = [f"shape={shape}"] if (0 in shape and shape != (0,)) or edge is not None else []
    if 0 in shape or dtype not in (BOOL, INT64, FLOAT64):
        extras.append(f"dtype={dtype.name}")
    if not extras:
        return f"array({body})"
    start, end = f"array({body},", ", ".join(extras) + ")"
    return start + ("\n      " if len(start.rpartition("\n")[2]) + len(end) + 1 > width else " ") + end


def _block(words: Any, shape: Shape, edge: Any, separator: str, indent: str, width: int) -> Any:
    if not shape:
        return next(words)
    shown = _shown(shape[0], edge)
    if len(shape) > 1:
        rows = [
            _GAP if at is None else _block(words, shape[1:], edge, separator, indent + " ", width - 1) for at in shown
        ]
        return "[" + (separator.rstrip() + "\n" * (len(shape) - 1) + indent).join(rows) + "]"
    text, line = "", indent
    for turn, at in enumerate(shown):
        word = _GAP if at is None else next(words)
        if len(line) + len(word) > width - 1 and len(line) > len(indent):
            text, line = text + line.rstrip() + "\n", indent
        line += word + (separator if turn < len(shown) - 1 else "")
    return "[" + (text + line)[len(indent) :] + "]"


def _array_text(array: Any, is_repr: bool) -> str:
    shape = array._shape
    edge = _options["edgeitems"] if size_of(shape) > _options["threshold"] else None
    places = [0]
    for length, stride in zip(shape, dense_strides(shape)):
        places = [start + at * stride for start in places for at in _shown(length, edge) if at is not None]
    values = items(array)
    return lazy(_text, tuple([values[at] for at in places]), shape, array._dtype, is_repr, tuple(_options.values()))


def array_repr(array: Any) -> str:
    return _array_text(array, True)


def array_str(array: Any) -> str:
    return _array_text(array, False) if array._shape else str(array[()])
