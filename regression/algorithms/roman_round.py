# expect: SUCCESSFUL
# args: --function check --unwind 20
PAIRS = [
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
]
VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def to_roman(n: int) -> str:
    out = ""
    for value, letters in PAIRS:
        while n >= value:
            out += letters
            n -= value
    return out


def from_roman(text: str) -> int:
    total = 0
    for i, c in enumerate(text):
        if i + 1 < len(text) and VALUES[c] < VALUES[text[i + 1]]:
            total -= VALUES[c]
        else:
            total += VALUES[c]
    return total


def check(n: int) -> None:
    if 0 < n < 4000:
        assert from_roman(to_roman(n)) == n
