# expect: FAILED InvariantError
# args: --function Counter.decrement
"""A data class with slots is built again, and keeps its invariant."""

from dataclasses import dataclass

from verifypy import invariant


@dataclass(slots=True)
@invariant(lambda self: self.count >= 0)
class Counter:
    count: int

    def __init__(self, count: int) -> None:
        self.count = abs(count)

    def decrement(self) -> None:
        self.count -= 1
