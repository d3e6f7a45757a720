"""Functions whose types must be found elsewhere. A comment gives the verdict, and a part of an assumption."""

import argparse
import re
from typing import Any, Mapping, overload

UNSET = object()
PAIR = re.compile(r"(\d)-(\d)?")


class Wallet:
    def __init__(self, coins):
        self.coins = coins

    def share(self, people): return self.coins // people  # FAILED as Wallet.share


class Heap:
    def __init__(self):
        self.items = []

    def push(self, item): self.items.append(item)
    def spread(self): assert not self.items or max(self.items) - min(self.items) != 7  # FAILED as Heap.spread


def passed_on(x, y=None): return [x, y is None]  # SUCCESSFUL
def number(x): return x + 1  # SUCCESSFUL: `x` is taken to be int, from its first use
def text(s): return s.strip()[0]  # FAILED: `s` is taken to be str
def measured(s): return len(s) and s.upper()  # SUCCESSFUL: `s` is taken to be str
def items(xs): assert sum(xs) != 7  # FAILED: `xs[]` is taken to be int
def ordered(xs): return sorted(xs)[:1] if len(xs) < 4 else None  # SUCCESSFUL: `xs[]` is taken to be int
def pairs(rows): return [a + b for a, b in rows]  # SUCCESSFUL: `rows[]` is taken to be a tuple of 2
def characters(s): return [ord(c) for c in s]  # SUCCESSFUL: `s` is taken to be str
def in_a_model(s): return re.match("a", s)  # SUCCESSFUL: `s` is taken to be str
def in_text(s): return s in "abc"  # SUCCESSFUL: `s` is taken to be str
def in_a_helper(x): return text("a" + x)  # SUCCESSFUL: `x` is taken to be str
def table(row): assert row.get("count", 0) + 1 != 3  # FAILED: `row['count']` is taken to be int
def called(key, x): assert key(x) + 1 != 3  # FAILED: `key()` is taken to be int
def optional(x, key=None): return x if key is None else key(x)  # SUCCESSFUL: `key` is taken to be Callable
def unchecked(s=None): return s.upper()  # FAILED
def own_class(wallet): return wallet.share(2)  # SUCCESSFUL: `wallet` is taken to be Wallet
def duck(user): assert user.profile.age() < 200  # FAILED: `user` is taken to be an object with the attributes profile
def dated(day): return day.year, day.weekday()  # SUCCESSFUL: `day` is taken to be datetime
def default(width=8): return 80 // width  # FAILED: `width` is taken to be int, from its default
def misused_default(width=8): return "a" + width  # FAILED
def kept_default(measure=len): return measure("a")  # SUCCESSFUL: `measure` has its default value
def far(s: str, n): return len(s) == 9 and 1 // n  # FAILED
def either_way(x): return x + 1 + "a"  # UNKNOWN
def anything(x: object): return x + 1  # SUCCESSFUL: `x` is taken to be int
def options(args: argparse.Namespace): return 1 // args.count  # FAILED
def pattern(p: re.Pattern[str], s: str): assert not p.fullmatch(s)  # FAILED
def matched(m: re.Match): return int(m[1])  # SUCCESSFUL: `m` is a match of
def other_groups(m: re.Match): return m[3]  # UNKNOWN


def tested(x):  # SUCCESSFUL: `x` is taken to be bytes or str, from the tests of its class
    if isinstance(x, bytes):
        return x
    assert isinstance(x, str)
    return x


def tested_or_other(x):  # FAILED
    if isinstance(x, str):
        return 0
    assert x != 3


def commented(a, b):  # FAILED: `a` has the type List[str], from a type comment
    # type: (List[str], Optional[int]) -> None
    return a and b + 1


@overload
def overloaded(a: int, b: int) -> int: ...
@overload
def overloaded(a: str, b: str) -> str: ...
def overloaded(a, b): return a + b  # SUCCESSFUL: `a` has the type int or str, from its overloads


def documented(x):  # FAILED: `x` is taken to be float, from its docstring
    """:param float x: a weight"""
    assert x == x


def misdocumented(x):  # SUCCESSFUL: `x` is taken to be str, from its first use
    """:param int x: a name"""
    return x.upper()


def shown(x):  # SUCCESSFUL: `x` is taken to be bytes, from a doctest
    """
    >>> shown(b"a")
    """
    return x[:1]


def used(x): return x[0]  # SUCCESSFUL: `x` is taken to be tuple[int, str], from a call in the package
def user(): return used((1, "a"))


def payload(body: dict[str, Any]): return body.get("size", 0) + 1  # FAILED: what `body` holds is JSON
def long_key(body: Mapping[str, object]): assert body.get("more_than_fifteen_characters") != [3]  # FAILED
def other_keys(body: dict[str, Any]): assert "a" in body or len(body) < 2  # FAILED
def compared(body: dict[str, Any]): return body.get("k") == 3, body.get("user") == "x"  # SUCCESSFUL
def other_than(body: dict[str, Any]): assert "k" in body or "kk" not in list(body)  # FAILED
def counted(body: dict[str, Any]): assert "a" not in body or len({**body}) < 4  # FAILED
def inner_size(body: dict[str, Any]): assert not isinstance(body.get("a"), dict) or len(body["a"]) < 3  # FAILED
def looked_into(body: dict[str, Any]): return body and body.get("a") == 1  # SUCCESSFUL: at most one other key
def any_key(body: dict[str, Any], key: str): assert body.get(key) != 2  # FAILED
def context(objects: dict[str, Any]): return "db" in objects and objects["db"].connect()  # SUCCESSFUL


def deep_payload(event: dict[str, Any]):  # FAILED
    try:
        found = event["data"]["order"]["lines"][0]["price"]["cents"]
    except (LookupError, TypeError):
        return
    assert found != 99


def checked_payload(event: dict[str, Any]):  # SUCCESSFUL
    for key in ("data", "user", "id"):
        if not isinstance(event, dict):
            return None
        event = event.get(key)
    return event + 1 if isinstance(event, int) else None


def swallowed(number):  # FAILED: `number[]` is taken to be str
    try:
        text = "".join(part for part in number)
    except Exception:
        return False
    return text.isdigit() and int(text) > 0


def tolerant(x):  # SUCCESSFUL: `x` is taken to be list
    try:
        return len(x)
    except TypeError:
        return 0


def recipient(code):
    """:param bytes code: a key"""
    return code[:1]


def passes_on(code): return recipient(code)  # SUCCESSFUL: `code` is taken to be bytes, from `recipient`
def calls_if_it_can(x): return 1 // x() if callable(x) else x  # FAILED: Callable, or of an unrelated class
def if_it_cannot(x): return x if callable(x) else 1 // x  # FAILED: `x` is taken to be int
def first_if_it_can(*a): return a and callable(a[0]) and 1 // a[0]()  # FAILED
def names_a_function(f): return f.__doc__, f()  # SUCCESSFUL: `f` is taken to be Callable


class Channel:
    def __init__(self, link): self.delay = link.latency()  # SUCCESSFUL as Channel: an object with the attributes latency
    def latency(self): return self.delay


class Lexer:
    WORD, NUMBER = re.compile("[a-z]+"), re.compile("(?P<digit>[0-9])")
    def value(self, m: re.Match): return int(m["digit"])  # SUCCESSFUL as Lexer.value: a match of '(?P<digit>[0-9])'
    def sign(self, m: re.Match): return m["sign"]  # UNKNOWN as Lexer.sign
