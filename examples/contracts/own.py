"""Contracts with the decorators of `verifypy`. The names that end in `_wrong` break theirs."""

from verifypy import assigns, ensures, invariant, pure, raises, requires


@requires(lambda low, high: low <= high)
@ensures(lambda result, low, high: low <= result <= high)
def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


@ensures(lambda result: 0 <= result <= 100)
def percentage_wrong(value: int, scale: int) -> int:
    return clamp(value, 0, min(scale, 100))


@assigns("items")
@ensures(lambda items, old: len(items) == len(old.items) + 1)
def push(items: list[int], item: int) -> None:
    items.append(item)


@pure
@requires("len(items) > 0")
def smallest_wrong(items: list[int]) -> int:
    items.sort()
    return items[0]


@invariant(lambda self: self.balance >= 0)
class Account:
    @requires(lambda balance: balance >= 0)
    def __init__(self, balance: int) -> None:
        self.balance = balance

    @raises(ValueError)
    def withdraw(self, amount: int) -> None:
        if not 0 <= amount <= self.balance:
            raise ValueError("cannot withdraw that")
        self.balance -= amount

    def deposit_wrong(self, amount: int) -> None:
        self.balance += amount
