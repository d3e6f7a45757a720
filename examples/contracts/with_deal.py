"""Contracts with deal. The names that end in `_wrong` break theirs."""

import deal


@deal.pre(lambda total, people: people > 0)
@deal.ensure(lambda total, people, result: result * people <= total)
@deal.pure
def share(total: int, people: int) -> int:
    return total // people


@deal.post(lambda result: result > 0)
def distance_wrong(a: int, b: int) -> int:
    return abs(a - b)


@deal.raises(KeyError)
def ratio_wrong(counts: dict[int, int], key: int) -> int:
    return 100 // counts[key]


@deal.has()
def double_wrong(value: int) -> int:
    if value == 7:
        print("lucky")
    return 2 * value


@deal.inv(lambda stock: stock.count >= 0)
class Stock:
    count = 0

    def add(self, amount: int) -> None:
        self.count += abs(amount)

    def remove_wrong(self) -> None:
        self.count -= 1
