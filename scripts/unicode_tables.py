"""Write symex/src/text/tables.txt from the running CPython, which must be 3.13.

Each line holds a table's name and its ranges, as `first[-last][:value]` in hexadecimal. The value is 1 unless it is
given, and 0 outside the ranges.
"""

import itertools
import re
import string
import sys
import unicodedata
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Literal

TARGET = Path(__file__).resolve().parent.parent / "symex" / "src" / "text" / "tables.txt"
CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]

# A value is a position in these lists, which the model of `unicodedata` repeats.
CATEGORIES = "Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co"
WIDTHS = "N Na W F H A"
DIRECTIONS = "L R AL EN ES ET AN CS NSM BN B S WS ON LRE LRO RLE RLO PDF LRI RLI FSI PDI"


def is_title(char: str) -> bool:
    return char.istitle() and not char.isupper()


def ends_word(text: str) -> bool:
    """Tell whether a capital sigma after `text` takes its final form."""
    return (text + "\u03a3").lower().endswith("\u03c2")


def ascii_member(members: str) -> Callable[[str], int]:
    return lambda char: char in members


def case_tables(name: str, convert: Callable[[str], str]) -> Iterator[tuple[str, Callable[[str], int]]]:
    """Give the distance to the first code point of a mapping, then its second and third."""
    yield f"to_{name}", lambda char: ord(convert(char)[0]) - ord(char)
    yield f"to_{name}_2", lambda char: ord(convert(char)[1:2] or "\0")
    yield f"to_{name}_3", lambda char: ord(convert(char)[2:3] or "\0")


def regex_cases() -> dict[str, int]:
    """Map each character that `re.IGNORECASE` takes for another to the least of those that it matches."""
    cased = "".join(char for char in CHARACTERS if char.lower() != char or char.upper() != char)
    matches = {char: re.findall(f"(?i){re.escape(char)}", cased) for char in cased}
    return {char: ord(found[0]) for char, found in matches.items() if len(found) > 1}


def second_parts() -> set[str]:
    """Find the characters that can compose with one before them."""
    composed = (char for char in CHARACTERS if unicodedata.is_normalized("NFC", char))
    return {part for char in composed for part in unicodedata.normalize("NFD", char)[1:]}


def unstable(form: Literal["NFC", "NFD", "NFKC", "NFKD"]) -> Callable[[str], int]:
    """Tell the characters without which a text is in a normal form."""
    composing = second_parts() if form.endswith("C") else set()
    return lambda char: (
        char in composing or unicodedata.combining(char) > 0 or not unicodedata.is_normalized(form, char)
    )


def numeric_parts(char: str) -> tuple[int, int, int]:
    """Give a character's value as a numerator, the zeros that follow it, and a denominator. A table has 32 bits."""
    if not char.isnumeric():
        return 0, 0, 0
    value = Fraction(unicodedata.numeric(char)).limit_denominator(1000)
    zeros = len(str(value.numerator)) - len(str(value.numerator).rstrip("0")) if value else 0
    return value.numerator // 10**zeros, zeros, value.denominator


def tables() -> Iterator[tuple[str, Callable[[str], int]]]:
    yield "ascii", str.isascii
    yield "ascii_alnum", ascii_member(string.ascii_letters + string.digits)
    yield "ascii_alpha", ascii_member(string.ascii_letters)
    yield "ascii_digit", ascii_member(string.digits)
    yield "ascii_line_break", ascii_member("\n\r")
    yield "ascii_lower", ascii_member(string.ascii_lowercase)
    yield "ascii_printable", lambda char: " " <= char <= "~"
    yield "ascii_space", ascii_member(string.whitespace)
    yield "ascii_upper", ascii_member(string.ascii_uppercase)
    yield "ascii_word", ascii_member(string.ascii_letters + string.digits + "_")
    yield "latin1", lambda char: char <= "\xff"
    yield "space", str.isspace
    yield "number_space", lambda char: char in string.whitespace or (char.isspace() and not char.isascii())
    yield "line_break", lambda char: len(f"a{char}b".splitlines()) == 2
    for name in ("decimal", "digit", "numeric", "alpha", "alnum", "lower", "upper", "printable"):
        yield name, getattr(str, f"is{name}")
    yield "word", lambda char: char.isalnum() or char == "_"
    yield "decimal_zero", lambda char: ord(char) - int(char) if char.isdecimal() else 0
    yield "lower_or_title", lambda char: char.islower() or is_title(char)
    yield "upper_or_title", lambda char: char.isupper() or is_title(char)
    yield "cased", lambda char: (char + "a").title().endswith("a")
    yield "case_ignorable", lambda char: ends_word("A" + char) and not ends_word(char)
    yield "name_start", str.isidentifier
    yield "name_rest", lambda char: ("a" + char).isidentifier()
    for name in ("lower", "upper", "title", "casefold"):
        yield from case_tables(name, getattr(str, name))
    cases = regex_cases()
    yield "regex_case", lambda char: cases.get(char, 0)
    categories, widths = CATEGORIES.split(), WIDTHS.split()
    yield "category", lambda char: categories.index(unicodedata.category(char))
    yield "east_asian_width", lambda char: widths.index(unicodedata.east_asian_width(char))
    yield "combining", unicodedata.combining
    yield "mirrored", unicodedata.mirrored
    yield "digit_zero", lambda char: ord(char) - unicodedata.digit(char) if char.isdigit() else 0
    yield "numerator", lambda char: numeric_parts(char)[0]
    yield "numerator_zeros", lambda char: numeric_parts(char)[1]
    yield "denominator", lambda char: numeric_parts(char)[2]
    directions = ["", *DIRECTIONS.split()]
    yield "bidirectional", lambda char: directions.index(unicodedata.bidirectional(char))
    for form in ("NFC", "NFD", "NFKC", "NFKD"):
        yield f"unstable_{form.lower()}", unstable(form)


def ranges(read: Callable[[str], int]) -> Iterator[str]:
    first = 0
    for value, run in itertools.groupby(map(read, CHARACTERS)):
        count = sum(1 for _ in run)
        if value:
            yield (
                f"{first:x}" + (f"-{first + count - 1:x}" if count > 1 else "") + (f":{value:x}" if value != 1 else "")
            )
        first += count


def main() -> None:
    if sys.version_info[:2] != (3, 13):
        sys.exit("error: the tables must come from CPython 3.13")
    lines = [f"# Written by scripts/unicode_tables.py from CPython 3.13, Unicode {unicodedata.unidata_version}."]
    lines += [" ".join([name, *ranges(read)]) for name, read in tables()]
    TARGET.write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
