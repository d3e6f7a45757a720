def find(s: bytes[5, b"ab"], part: bytes[2, b"ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.find(part, start, end), s.rfind(part, start, end)


def index(s: bytes[4, b"ab"], part: bytes[2, b"ab"]):
    return s.index(part), s.rindex(part)


def count(s: bytes[5, b"ab"], part: bytes[2, b"ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.count(part, start, end)


def affixes(s: bytes[5, b"ab"], part: bytes[2, b"ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.startswith(part, start, end), s.endswith(part, start, end)


def affix_tuples(s: bytes[4, b"ab"], part: bytes[2, b"ab"]):
    return s.startswith((part, b"bb")), s.endswith((b"a", part)), s.endswith(())


def remove_affixes(s: bytes[4, b"ab"], part: bytes[2, b"ab"]):
    return s.removeprefix(part), s.removesuffix(part)


def contains(s: bytes[4, b"ab"], part: bytes[2, b"ab"]):
    return part in s


def compare(s: bytes[3, b"ab"], t: bytes[3, b"ab"]):
    return s == t, s != t, s < t, s <= t, s > t, s >= t


def concat(s: bytes[4, b"ab"], t: bytes[3, b"cd"], u: bytes[2, b"ef"]):
    return s + t + b"-" + u + s


def repeat(s: bytes[2, b"ab"], n: int[-1, 3]):
    return s * n, n * s


def item(s: bytes[5, b"abcde"], at: int[-6, 6]):
    return s[at]


def slices(s: bytes[5, b"abcde"], start: int[-6, 6] | None, end: int[-6, 6] | None, step: Literal[None, 2, -1, -3]):
    return s[start:end:step]


def strip(s: bytes[5, b"a \t\x1c\x85"]):
    return s.strip(), s.lstrip(), s.rstrip()


def strip_chars(s: bytes[5, b"abc"], chars: bytes[2, b"abc"]):
    return s.strip(chars), s.lstrip(chars), s.rstrip(chars)


def split_words(s: bytes[5, b"a \t\x1c\x85"], most: int[-1, 2]):
    return s.split(None, most)


def rsplit_words(s: bytes[5, b"ab  "], most: int[-1, 2]):
    return s.rsplit(maxsplit=most)


def split(s: bytes[5, b"a,,"], sep: bytes[2, b"a,,"], most: int[-1, 2]):
    return s.split(sep, most)


def rsplit(s: bytes[4, b"a,,"], sep: bytes[2, b"a,,"], most: int[-1, 2]):
    return s.rsplit(sep, most)


def splitlines(s: bytes[5, b"a\r\n\x0b"], keep: bool):
    return s.splitlines(keep)


def partition(s: bytes[4, b"ab"], sep: bytes[2, b"ab"]):
    return s.partition(sep), s.rpartition(sep)


def replace(s: bytes[4, b"ab"], old: bytes[2, b"ab"], new: bytes[2, b"xa"], most: int[-1, 2]):
    return s.replace(old, new, most)


def replace_constants(s: bytes[5, b"aab"]):
    return s.replace(b"aa", b"ba"), s.replace(b"ab", b""), s.replace(b"", b"-"), s.replace(b"a", b"xy", 2)


def replace_chain(s: bytes[4, b"&<a;"]):
    return s.replace(b"&", b"&a;").replace(b"<", b"&l;").replace(b"a", b"").replace(b"&", b"<<")


def join(sep: bytes[2, b",;"], items: list[bytes[2, b"ab"]]):
    return sep.join(items)


def justify(s: bytes[3, b"ab"], width: int[-1, 6], fill: bytes[2, b"*"]):
    return s.center(width, fill), s.ljust(width, fill), s.rjust(width)


def zfill(s: bytes[3, b"+-1"], width: int[-1, 5]):
    return s.zfill(width)


def expandtabs(s: bytes[4, b"a\t\t\n"], size: int[-1, 3]):
    return s.expandtabs(size)


def lower(s: bytes[3, b"aZ \xdf"]):
    return s.lower()


def upper(s: bytes[3, b"aZ \xdf"]):
    return s.upper()


def title(s: bytes[3, b"aZ \xdf"]):
    return s.title()


def capitalize(s: bytes[3, b"aZ \xdf"]):
    return s.capitalize()


def swapcase(s: bytes[3, b"aZ \xdf"]):
    return s.swapcase()


def case_tests(s: bytes[3, b"aZ \xdf"]):
    return s.islower(), s.isupper(), s.istitle()


def classes(s: bytes[2, b"a1_ \x1c\xb2"]):
    return s.isalnum(), s.isalpha(), s.isdigit(), s.isspace(), s.isascii()


def quoting(s: bytes[2, b"a'\"\\\n\x7f\xe9"]):
    return repr(s), ascii(s)


def integer_needles(s: bytes[3, b"ab"], byte: int[95, 99] | Literal[-1, 256]):
    return byte in s, s.find(byte), s.count(byte)


def constructor(items: list[int[-1, 256]], length: int[-1, 3]):
    return bytes(items), bytes(length)


def to_hex(s: bytes[3], group: int[-2, 2]):
    return s.hex(), s.hex(":", group)


def from_hex(s: str[4, "0aF g"]):
    return bytes.fromhex(s)


def translate(s: bytes[3, b"abc"]):
    return s.translate(bytes.maketrans(b"ab", b"xy"), b"c"), s.translate(None, delete=b"a")


def percent(s: bytes[2, b"ab"], n: int[-20, 300]):
    return b"%s|%-3b|%x|%r|%c" % (s, s, n, s, n)


def rejoin(s: bytes[4, b"a,,"], sep: bytes[2, b"a,,"], most: int[-1, 2]):
    changed = s.split(b",")
    changed[-1] += b"!"
    return b"--".join(s.split(sep, most)), b"".join(s.split(b",")), b";".join(changed), b";".join(s.split(b",")[:2])
