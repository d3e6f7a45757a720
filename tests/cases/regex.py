import re
import string


def _all(found):
    return found and (found.regs, found.groups(), found.lastindex)


def priorities(s: str[5, "abc"]):
    return _all(re.search(r"(a|ab)(c|bc)?(b*?)(b*)$", s))


def modes(s: str[4, "a1"]):
    pattern = re.compile(r"(?P<letters>[a-z]+)(?P<digit>\d)?")
    found = pattern.match(s)
    return found and (found.groupdict(), found.lastgroup), _all(pattern.fullmatch(s)), _all(pattern.search(s))


def positions(s: str[4, "ab"], start: int[-1, 5], end: int[2, 5]):
    return _all(re.compile(r"^a|b$|(?<=b)a").search(s, start, end))


def empty_iterations(s: str[4, "ab"]):
    return _all(re.match(r"(a*)*(b|)+?(?:(a)|b){0,2}", s))


def anchors(s: str[4, "a \n"]):
    return _all(re.search(r"\ba$", s)), _all(re.search(r"(?m)^a$", s)), _all(re.search(r"\B.\Z", s))


def lookaround(s: str[4, "ab"]):
    return _all(re.search(r"(?<!a)(?=(a+))(?!ab)\w", s))


def backreferences(s: str[4, "abA"]):
    return _all(re.search(r"(\w+)\1", s)), _all(re.search(r"(?i)(a)?(?(1)\1|b)", s))


def atomic(s: str[4, "ab"]):
    return _all(re.search(r"(?>(a|ab))a", s)), _all(re.search(r"a*+[ab]", s))


def ignore_case(s: str[2, "kK\u212as\u017f\u0130i"]):
    return bool(re.fullmatch("[i-s]+", s, re.I)), bool(re.fullmatch("[^k]+", s, re.I | re.A))


def nested_repeats(s: str[8, "aaab"]):
    return _all(re.fullmatch(r"(a+)+b", s))


def find_all(s: str[4, "ab1"]):
    return re.findall(r"[a-z]+", s), re.findall(r"(a)(b)?", s)


def empty_matches(s: str[3, "ab"]):
    return [found.span() for found in re.finditer(r"|a", s)], re.sub("a*", "-", s)


def substitute(s: str[4, "ab "], count: int[-1, 2]):
    return re.subn(r"(?P<x>a)(b)?", r"\2\g<x>\n", s, count=count), re.sub(r"\s+", lambda found: str(found.end()), s)


def split(s: str[4, "a,;"], most: int[0, 2]):
    return re.split(r"(,)|;", s, maxsplit=most)


def on_bytes(s: bytes[3, b"a1\xe9"]):
    return _all(re.search(rb"\w\d", s)), re.sub(rb"\W", rb"<\g<0>>", s)


def escape(s: str[2, "a.-_ "]):
    return re.escape(s)


def printing():
    return repr(re.compile("a", re.I | re.M)), repr(re.match("a", "ab")), repr(re.I | re.S), re.compile(b"a").flags


def templates(name: str[2, "ab"]):
    template = string.Template("$a ${b}c $$ $missing")
    return template.safe_substitute({"a": name}, b=1), template.get_identifiers(), string.capwords(name + " x")


def formatter(n: int[0, 20]):
    return string.Formatter().format("{} {x!r:>4} {:{}}", n, n, 3, x="a")


def sub_grows_by_nested_and_repeated_groups(s: str[4, "ab"]):
    return re.sub("((a)b?)", r"\1\2\2\g<0>-", s), re.sub("(a)(b)", r"\2--\1", s)


def sub_grows_by_a_group_outside_the_match(s: str[4, "ab"]):
    return re.sub("(?=(.*))", r"\1", s)


def sub_grows_by_its_literal(s: str[4, "ab"]):
    return re.sub("a*", "<>", s), re.sub("ab", "xyz", s), re.sub("b", "", s)


def sub_in_one_pass(s: str[5, "ab "]):
    return [re.subn(pattern, "-", s) for pattern in ("a+", "ab|a", "a+?", r"\ba", "(?<=a)b", "a(?!b)", "^a|b$", "aa")]


def sub_in_one_pass_by_an_input(s: str[4, "ab"], new: str[2, "ax"]):
    return re.subn(r"(a)\1?|b{2}", new, s), re.sub(rb"a.", b"", s.encode()), re.sub("(?i)A", new, s[1:])
