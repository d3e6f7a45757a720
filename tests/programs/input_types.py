"""One function for each kind of annotation. The comment on its line is its verdict."""

from __future__ import annotations

import abc
import collections
import datetime
import decimal
import enum
import functools
import os
import queue
from dataclasses import dataclass, field
from typing import *

if TYPE_CHECKING:
    from fractions import Fraction


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


class Access(enum.Flag):
    READ = 1
    WRITE = 2


@dataclass
class Node:
    value: int
    next: Node | None = None
    tags: list[str] = field(default_factory=list)
    LIMIT: ClassVar[int] = 3


class Point(NamedTuple):
    x: int
    y: float


class Film(TypedDict):
    year: int


class Record:
    size: int


class Box[T]:
    def __init__(self, item: T):
        self.item = item

    def put(self, item: T):
        self.item = item


class Shape(abc.ABC):
    @abc.abstractmethod
    def sides(self): ...

    def corners(self): assert self.sides() == 3  # FAILED as Shape.corners


class Triangle(Shape):
    def sides(self): return 3


class Square(Shape):
    def sides(self): return 4


class Account:
    def __init__(self, balance: int, log: list[int]):  # FAILED as Account.__init__
        if balance < 0:
            raise ValueError
        log.append(balance)
        self.balance = balance

    def is_valid(self): assert self.balance >= 0  # SUCCESSFUL as Account.is_valid
    def share(self, fee: int): return 10 // (self.balance - fee)  # FAILED as Account.share
    def __private(self): return 1 // self.balance  # FAILED as Account.__private

    @property
    def inverse(self): return 1 / self.balance  # FAILED as Account.inverse

    @inverse.setter
    def inverse(self, value: int): self.balance = abs(1 // (value - 3))  # FAILED as Account.inverse.setter

    @classmethod
    def opened(cls, count: int): return 1 // count  # FAILED as Account.opened

    @staticmethod
    def rate(count: int): return 1 // count  # FAILED


UserId = NewType("UserId", int)
type Tree = int | list[Tree]


def opaque(function):
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords)
    return wrapper


def enums(c: Colour, a: Access): assert not (c is Colour.GREEN and a == Access.READ | Access.WRITE)  # FAILED
def three_deep(n: Node): assert not (n.next and n.next.next and n.next.next.value == 4)  # FAILED
def four_deep(n: Node): assert not (n.next and n.next.next and n.next.next.next)  # SUCCESSFUL
def named_tuple(p: Point): assert p.y == p.y  # FAILED
def typed_dict(f: Film): assert f["year"] != 1999  # FAILED
def record(r: Record): assert r.size != 5  # FAILED
def generic(b: Box[str]): assert b.item != "hi"  # FAILED
def abstract(s: Shape): assert s.sides() == 3  # FAILED
def alias(t: Tree): assert t != [[1]]  # FAILED
def forms(x: Literal["a", 3], y: Optional[bytes], *, z: Annotated[UserId, 1]): assert not (x == 3 and y and z < 0)  # FAILED
def exact_types(x: int, y: float, z: Literal[1, 2]): assert type(x) is int and type(y) is float and z < 3  # SUCCESSFUL
def no_aliasing(a: list[int], b: list[int]): assert a is not b  # SUCCESSFUL
def mutated(xs: list[int]): assert xs.pop() != 7 if xs else True  # FAILED
def tuples(a: tuple[int, ...], b: tuple[()], c: tuple[str]): assert not (len(a) == 1 and c[0] == "'")  # FAILED
def tables(d: dict[str, int], s: set[int], f: frozenset[bool]): assert not (d and len(s) == 2 and f)  # FAILED
def library(q: collections.deque[int], d: collections.defaultdict[int, list[int]]): assert not (q and d)  # FAILED
def protocols(s: Sequence[complex], m: Mapping[int, bytearray], i: Iterator[int]): assert not (s and m and list(i))  # FAILED
def dates(d: datetime.date): d.replace(year=2023)  # FAILED
def typing_only(f: Fraction): assert f != 0  # FAILED
def callback(f: Callable[[int], int]): assert f(0) == f(1)  # FAILED
def variadic(a: int, *rest: int): assert len(rest) != 2  # FAILED
def generator(x: int): yield 1 // x  # FAILED
async def coroutine(x: int): return 1 // x  # FAILED
async def async_generator(x: int): yield 1 // x  # FAILED
def supports(x: SupportsInt): assert int(x) != 2  # FAILED
def modelled_class(q: queue.Queue): assert q.empty()  # UNKNOWN
def window(s: slice): [1, 2][s]  # FAILED
def stream(f: IO[str]): assert f.readline() != "a\n"  # FAILED
def binary_stream(f: BinaryIO): assert isinstance(f.read(), bytes)  # SUCCESSFUL
def any_stream(f: IO): f.read()  # UNKNOWN
def path(p: os.PathLike[str]): assert os.fspath(p) != "/"  # FAILED
def status(s: os.stat_result): assert s.st_size < 9 or s.st_mtime < 5 or s.st_mode != 0o100644  # FAILED
def size(s: os.stat_result): assert s.st_size >= 0  # SUCCESSFUL
def money(d: decimal.Decimal): assert d != decimal.Decimal("-0.25")  # FAILED
def zone(z: datetime.tzinfo): assert z.utcoffset(None) != datetime.timedelta(hours=-1)  # FAILED
def generated(items: Generator[int, None, None]): next(items)  # FAILED
class Row(list[int]): pass
def derived_list(row: Row): assert row != [3]  # FAILED
def anything(x: Any): return x  # SUCCESSFUL
def bare_list(xs: list): return xs[:1]  # SUCCESSFUL
def undefined(x: Nowhere): -x  # UNKNOWN


@opaque
def decorated(x: int): assert x != 7  # FAILED


@functools.lru_cache
def cached(x: int): assert x != 7  # FAILED


class Options(TypedDict, total=False):
    name: Required[str]
    retries: int


class Deep(TypedDict):
    inner: Options


class Names(Box[str]): pass


class Slotted:
    __slots__ = ("size",)
    size: int


class Secret:
    def __init__(self, token: str):
        if len(token) != 32:
            raise ValueError


class Size(str, enum.Enum):
    SMALL = "s"
    LARGE = "l"


class Empty(enum.Enum): pass


class Store(Protocol):
    async def load(self) -> int: ...


@dataclass
class Lax:
    size: int = None


Nested = Union[int, list["Nested"]]
UNSET = object()


def required_key(o: Options): o["name"]  # SUCCESSFUL
def key_order(o: Options): assert list(o)[0] == "name"  # FAILED
def keywords(**options: Unpack[Options]): assert options.get("retries") != 2  # FAILED
def starred(*parts: *tuple[int, str]): assert parts[1] != "a"  # FAILED
def unpacked(t: tuple[int, Unpack[tuple[str, ...]]]): assert len(t) < 3  # FAILED
def variable_of_earlier_calls(b: Box[str], n: Names): b.item + n.item + ""  # SUCCESSFUL
def inherited_variable(n: Names): assert n.item != "a"  # FAILED
def slots(s: Slotted): assert s.size != 5  # FAILED
def quoted_alias(n: Nested): assert n != [[1]]  # FAILED
def out_of_bounds(s: Secret): assert False  # UNKNOWN
def out_of_bounds_inside(s: Secret | None): assert s is None  # UNKNOWN
def text_enum(s: Size): assert s != "l"  # FAILED
def no_members(e: Empty): assert e.name  # UNKNOWN
def sentinel(x: int = UNSET, y: int = 0): assert x is not UNSET or y != 3  # FAILED
def positional_sentinel(x: int = UNSET, y: int = 0, /): assert x is not UNSET or y != 3  # FAILED
def long_default(s: str = "more than fifteen characters"): assert len(s) < 16  # FAILED
def field_default(x: Lax): x.size + 1  # FAILED
def subclass(cls: type[Shape]): assert cls is not Square  # FAILED
def many_calls(f: Callable[[], bool]): assert not all([f() for _ in range(12)])  # FAILED
def nested_callback(f: Callable[[], Callable[[], list[int]]]): assert f()().pop() != 3  # FAILED
async def awaited(f: Callable[[], Awaitable[int]], s: Store): assert await f() + await s.load() != 3  # FAILED



def handled(f: Callable[[], int]):  # FAILED
    try:
        result = f()
    except (UnicodeDecodeError, KeyError):
        pass
    return result


def passed_on(f: Callable[[], int]):  # SUCCESSFUL
    try:
        return f()
    except Exception:
        raise
