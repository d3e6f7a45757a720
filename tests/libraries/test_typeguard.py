"""`typeguard.typechecked` accepts and refuses what it does on CPython, or the verdict is UNKNOWN."""

import pytest

from tests.cli.conftest import Project

from .agreement import check_agreement

HEADER = """
import os, typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import TYPE_CHECKING, Annotated, Any, Literal, NewType, Optional, Self, TypedDict, TypeVar, Union
from typeguard import suppress_type_checks, typechecked

os.environ.pop("TYPEGUARD_DISABLE", None)

if TYPE_CHECKING:
    from decimal import Decimal
    Either = int
else:
    Either = str

class Row(TypedDict):
    id: int

Key = NewType("Key", int)
Bounded = TypeVar("Bounded", bound=int)

def explain(error):
    return type(error).__name__
"""

ANNOTATIONS = """
int; float; bytes; None; Any; object; 'int'; int | None; Optional['Later']; Union[Number, str]; list[int]; list['Later']
typing.List[str]; tuple[int, ...]; tuple[int, str]; dict[str, int]; set[int]; Sequence[int]; Mapping[str, 'int']
Literal[1, 'a']; Annotated[int, 'a note']; type[int]; Row; Key; Bounded; 'Decimal'; 'Decimal | None'; Callable
""".replace("\n", ";").strip(";")
VALUES = "[n, n > 0, 1.5, 'a', b'', None, [], [n, 'a'], ['a'], [Later()], (n,), (n, 'a'), {'id': n}, {n}, int, Later()]"


@pytest.mark.parametrize("future", ["", "from __future__ import annotations\n"])
def test_each_annotation_takes_the_same_values(tmp_path, future):
    annotations = [text.strip() for text in ANNOTATIONS.split(";")]
    functions = "".join(
        f"@typechecked\ndef takes{at}(x: {text}): return 0\n@typechecked\ndef gives{at}(x) -> {text}: return x\n"
        for at, text in enumerate(annotations)
    )
    names = ", ".join(f"takes{at}, gives{at}" for at in range(len(annotations)))
    observe = f"""
class Later: pass
def observe(n):
    return [[attempt(f, value) == "TypeCheckError" for value in {VALUES}] for f in ({names})]
"""
    check_agreement(tmp_path, HEADER + functions + observe, range(1, 2), future)


SHAPES = """
@typechecked
def mixed(a: int, /, b: str = "", *rest: int, flag: bool = False, **more: float) -> int:
    return a

@typechecked
def bad_default(a: int = None): return 1

@typechecked
def falls_off(n: int) -> int:
    if n > 0:
        return n

@typechecked
def shadows(int: int): return 1

@typechecked
async def later(n: int) -> str:
    return "" if n else n

@typechecked
@dataclass
class Box:
    size: int

    def grown(self, by: int) -> Self:
        return Box(self.size + by) if by else 0

    @typechecked
    def twice(self, by: int) -> "Box":
        return self

    @classmethod
    def make(cls, size: int) -> Self:
        return cls(size)

    @staticmethod
    def unit(size: int) -> None:
        return size or None

    @property
    def half(self) -> int:
        return self.size / 2 if self.size % 2 else 0

    def __eq__(self, other: object) -> bool:
        return NotImplemented

def quietly(n):
    with suppress_type_checks():
        return falls_off(n)

def observe(n):
    calls = [
        lambda: mixed(n), lambda: mixed(n, n), lambda: mixed(n, "", 1, "a"), lambda: mixed(n, "", "a"), lambda: mixed(),
        lambda: mixed(n, flag=n), lambda: mixed(n, a="a"), lambda: mixed(n, a=n), bad_default, lambda: bad_default(n),
        lambda: falls_off(n), lambda: shadows("a"), lambda: finish(later(n)), lambda: finish(later("a")),
        lambda: Box("a").size, lambda: Box(1).grown(n).size, lambda: Box(1).twice("a"), lambda: Box.make(n).size,
        lambda: Box.make("a"), lambda: Box.unit(n), lambda: Box(n).half, lambda: Box(n) == 1, lambda: quietly(n),
    ]
    return [attempt(call) for call in calls] + [mixed.__name__, Box.make.__qualname__]
"""


def test_parameters_methods_and_coroutines_are_checked_alike(tmp_path):
    check_agreement(tmp_path, HEADER + SHAPES)


BEYOND = """
import typeguard

@typechecked
def annotates(n: int):
    half: int = n / 2

@typechecked
def assigns(n: int):
    n /= 2

@typechecked
def yields(n: int) -> Iterator[str]:
    yield n

@typechecked
def handles(n: int) -> str:
    try:
        return n
    except Exception:
        return ""

@typechecked(collection_check_strategy=typeguard.CollectionCheckStrategy.ALL_ITEMS)
def has_options(n: int) -> list[int]:
    return [n, ""]

@typechecked
def erased(n: int) -> tuple["Decimal"]:
    return n, n

@typechecked
def loops(n: int):
    for n in "a": pass

@typechecked
def has_two_meanings(n: int) -> Either:
    return n

@typechecked
def safe(n: int) -> int:
    return n // 2

@typechecked
def unsafe(n: int) -> int:
    return n / 2 if n == 7 else n
"""


def test_what_the_library_checks_beyond_the_signature_is_undecided(tmp_path):
    results = Project(tmp_path).scan(HEADER + BEYOND, "--all-exceptions", "--replay", "--jobs", "1")
    verdicts = {name: result["verdict"] for name, result in results.items() if name != "explain"}
    assert (verdicts.pop("safe"), verdicts.pop("unsafe")) == ("SUCCESSFUL", "FAILED")
    assert results["unsafe"]["violations"][0]["replay"]["outcome"] == "confirmed"
    assert all("typeguard" in results[name]["unknowns"][0]["detail"] for name in verdicts)
    assert set(verdicts.values()) == {"UNKNOWN"}
