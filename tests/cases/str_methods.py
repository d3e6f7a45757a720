def find(s: str[5, "ab"], part: str[2, "ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.find(part, start, end), s.rfind(part, start, end)


def index(s: str[4, "ab"], part: str[2, "ab"]):
    return s.index(part), s.rindex(part)


def count(s: str[5, "ab"], part: str[2, "ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.count(part, start, end)


def affixes(s: str[5, "ab"], part: str[2, "ab"], start: int[-6, 6] | None, end: int[-6, 6] | None):
    return s.startswith(part, start, end), s.endswith(part, start, end)


def affix_tuples(s: str[4, "ab"], part: str[2, "ab"]):
    return s.startswith((part, "bb")), s.endswith(("a", part)), s.endswith(())


def remove_affixes(s: str[4, "ab"], part: str[2, "ab"]):
    return s.removeprefix(part), s.removesuffix(part)


def contains(s: str[4, "ab"], part: str[2, "ab"]):
    return part in s


def compare(s: str[3, "ab"], t: str[3, "ab"]):
    return s == t, s != t, s < t, s <= t, s > t, s >= t


def concat(s: str[4, "ab"], t: str[3, "cd"], u: str[2, "ef"]):
    return s + t + "-" + u + s


def repeat(s: str[2, "ab"], n: int[-1, 3]):
    return s * n, n * s


def item(s: str[5, "abcde"], at: int[-6, 6]):
    return s[at]


def slices(s: str[5, "abcde"], start: int[-6, 6] | None, end: int[-6, 6] | None, step: Literal[None, 2, -1, -3]):
    return s[start:end:step]


def strip(s: str[5, "a \t\x1c\x85"]):
    return s.strip(), s.lstrip(), s.rstrip()


def strip_chars(s: str[5, "abc"], chars: str[2, "abc"]):
    return s.strip(chars), s.lstrip(chars), s.rstrip(chars)


def split_words(s: str[5, "a \t\x1c\x85"], most: int[-1, 2]):
    return s.split(None, most)


def rsplit_words(s: str[5, "ab  "], most: int[-1, 2]):
    return s.rsplit(maxsplit=most)


def split(s: str[5, "a,,"], sep: str[2, "a,,"], most: int[-1, 2]):
    return s.split(sep, most)


def rsplit(s: str[4, "a,,"], sep: str[2, "a,,"], most: int[-1, 2]):
    return s.rsplit(sep, most)


def splitlines(s: str[5, "a\r\n\x0b"], keep: bool):
    return s.splitlines(keep)


def partition(s: str[4, "ab"], sep: str[2, "ab"]):
    return s.partition(sep), s.rpartition(sep)


def replace(s: str[4, "ab"], old: str[2, "ab"], new: str[2, "xa"], most: int[-1, 2]):
    return s.replace(old, new, most)


def replace_constants(s: str[5, "aab"]):
    return s.replace("aa", "ba"), s.replace("ab", ""), s.replace("", "-"), s.replace("a", "xy", 2)


def replace_chain(s: str[4, "&<a;"]):
    return s.replace("&", "&a;").replace("<", "&l;").replace("a", "").replace("&", "<<")


def join(sep: str[2, ",;"], items: list[str[2, "ab"]]):
    return sep.join(items)


def justify(s: str[3, "ab"], width: int[-1, 6], fill: str[2, "*"]):
    return s.center(width, fill), s.ljust(width, fill), s.rjust(width)


def zfill(s: str[3, "+-1"], width: int[-1, 5]):
    return s.zfill(width)


def expandtabs(s: str[4, "a\t\t\n"], size: int[-1, 3]):
    return s.expandtabs(size)


def lower(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.lower()


def upper(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.upper()


def title(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.title()


def capitalize(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.capitalize()


def swapcase(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.swapcase()


def casefold(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.casefold()


def case_tests(s: str[3, "aZ '.\u03a3\u03a3\xdf\u0130\u01c5\ufb03\u0345"]):
    return s.islower(), s.isupper(), s.istitle()


def classes(s: str[2, "a1_ \x1c\xb2\u0663\xbd"]):
    return s.isalnum(), s.isalpha(), s.isdigit(), s.isspace(), s.isascii()


def more_classes(s: str[2, "a1_ \x1c\xb2\u0663\xbd"]):
    return s.isdecimal(), s.isnumeric(), s.isprintable(), s.isidentifier()


def quoting(s: str[2, "a'\"\\\n\x7f\xe9\u200b\U000e0001"]):
    return repr(s), ascii(s)


def translate(s: str[3, "abcd"]):
    return s.translate(str.maketrans("ab", "xy", "c")), s.translate({97: "long", 98: None})


def maketrans(source: str[2, "ab"], target: str[2, "xy"]):
    return str.maketrans(source, target)


def characters(code: int[-2, 0x110002], s: str[2]):
    return chr(code), ord(s)


def subclasses(s: str[2, "ab"]):
    class Name(str):
        def __str__(self):
            return "name"

    name = Name(s)
    return name + "x", type(name.strip()), f"{name}|{name:3}|{name!r}", "".join([name, name]), name == s, "%s" % name


def rejoin(s: str[4, "a,,"], sep: str[2, "a,,"], most: int[-1, 2]):
    changed = s.split(",")
    changed[-1] += "!"
    return "--".join(s.split(sep, most)), "".join(s.split(",")), ";".join(changed), ";".join(s.split(",")[:2])
