"""Contracts in docstrings, after PEP 316. The names that end in `_wrong` break theirs."""

from dataclasses import dataclass


def largest(numbers: list[int]) -> int:
    """
    pre: len(numbers) > 0
    post:
        __return__ in numbers
        all(number <= __return__ for number in numbers)
    """
    return max(numbers)


def rotate(items: list[int]) -> None:
    """
    raises: IndexError
    post[items]: len(items) == len(__old__.items)
    """
    items.append(items.pop(0))


def average_wrong(numbers: list[int]) -> int:
    """post: min(numbers) <= _ <= max(numbers)"""
    return sum(numbers) // len(numbers)


@dataclass
class Span:
    """inv: self.start <= self.end"""

    start: int
    end: int

    def __post_init__(self) -> None:
        self.start, self.end = sorted((self.start, self.end))

    def shift(self, by: int) -> None:
        self.start += by
        self.end += by

    def shrink_wrong(self) -> None:
        self.end -= 1
