"""Reports as typed values. The `data` of a result or a scan is its whole JSON report."""

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from . import command

Format = Literal["text", "json", "sarif", "markdown", "html"]
T = TypeVar("T")


class Verdict(enum.StrEnum):
    SUCCESSFUL = "SUCCESSFUL"
    FAILED = "FAILED"
    UNKNOWN = "UNKNOWN"


@dataclass(frozen=True)
class Input:
    name: str
    python: str


@dataclass(frozen=True)
class Step:
    """One thing that the program did on the way to a violation."""

    file: str
    line: int
    function: str
    kind: str
    name: str
    python: str


@dataclass(frozen=True)
class Violation:
    exception: str
    message: str
    rule: str
    file: str
    line: int
    column: int
    inputs: tuple[Input, ...]
    call: str | None
    trace: tuple[Step, ...] = field(repr=False)
    severity: Literal["error", "note"] | None = None
    """Only a scan gives one."""
    why: str | None = None


@dataclass(frozen=True)
class Unknown:
    """Why a part of the program was not decided."""

    reason: str
    detail: str
    file: str
    line: int


@dataclass(frozen=True)
class Unchecked:
    """A file, a folder or a function that a scan has no result for."""

    file: str
    line: int
    function: str | None
    reason: str


@dataclass(frozen=True)
class Bounds:
    unwind: int | None
    int_bits: int | None
    str_length: int | None
    items: int | None
    depth: int
    calls: int | None = None


@dataclass(frozen=True)
class _Report:
    verdict: Verdict
    data: dict[str, Any] = field(repr=False, compare=False)
    folder: str = field(repr=False, compare=False)
    """The folder to which the report's file names are relative."""

    def __bool__(self) -> bool:
        """Only a proof is true, so that `assert verify(f)` cannot pass on UNKNOWN."""
        return self.verdict is Verdict.SUCCESSFUL

    def render(self, format: Format = "text") -> str:
        return command.merge([self.data], format, self.folder)


@dataclass(frozen=True)
class Result(_Report):
    """The verdict on one program or function. Results are equal when they differ only in their timings."""

    file: str
    function: str | None
    state: Literal["issue", "no-issue", "unsupported", "inconclusive", "blocked"]
    violations: tuple[Violation, ...]
    unknowns: tuple[Unknown, ...]
    assumptions: tuple[str, ...]
    warnings: tuple[str, ...]
    bounds: Bounds
    seconds: float = field(compare=False)


@dataclass(frozen=True)
class Scan(_Report):
    """The results of a scan, by file and line. Its verdict is the worst of theirs."""

    results: tuple[Result, ...]
    unchecked: tuple[Unchecked, ...] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)


def _build(cls: type[T], data: dict[str, Any], /, **given: object) -> T:
    names = [each.name for each in fields(cls)]  # type: ignore[arg-type]
    return cls(**{name: given[name] if name in given else data.get(name) for name in names})


def _violation(data: dict[str, Any]) -> Violation:
    inputs = tuple(_build(Input, each) for each in data["inputs"])
    return _build(Violation, data, inputs=inputs, trace=tuple(_build(Step, each) for each in data["trace"]))


def read_result(data: dict[str, Any], folder: str) -> Result:
    return _build(
        Result,
        data,
        verdict=Verdict(data["verdict"]),
        data=data,
        folder=folder,
        violations=tuple(map(_violation, data["violations"])),
        unknowns=tuple(_build(Unknown, each) for each in data["unknowns"]),
        assumptions=tuple(data["assumptions"]),
        warnings=tuple(data["warnings"]),
        bounds=_build(Bounds, data["bounds"]),
        seconds=data["stats"]["seconds"],
    )


def read_scan(data: dict[str, Any], folder: str) -> Scan:
    results = tuple(read_result(each, folder) for each in data["results"])
    unchecked = tuple(_build(Unchecked, each) for each in data.get("unchecked", ()))
    return Scan(Verdict(data["verdict"]), data, folder, results, unchecked)
