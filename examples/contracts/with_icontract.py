"""Contracts with icontract. The names that end in `_wrong` break theirs."""

import icontract


@icontract.require(lambda items: len(items) > 0)
@icontract.snapshot(lambda items: len(items), name="size")
@icontract.ensure(lambda OLD, items: len(items) == OLD.size - 1)
def take_last(items: list[int]) -> int:
    return items.pop()


@icontract.require(lambda low, high: low < high)
@icontract.ensure(lambda result, low, high: low < result < high)
def midpoint_wrong(low: int, high: int) -> int:
    return (low + high) // 2


@icontract.invariant(lambda self: 0 <= self.level <= 10)
class Dial(icontract.DBC):
    @icontract.require(lambda level: 0 <= level <= 10)
    def __init__(self, level: int) -> None:
        self.level = level

    @icontract.ensure(lambda result: result >= 0)
    def read(self) -> int:
        return self.level

    def turn_up_wrong(self) -> None:
        self.level += 1


class OffsetDial(Dial):
    def read(self) -> int:
        return self.level + 1

    def turn_down_wrong(self) -> None:
        self.level -= 1
