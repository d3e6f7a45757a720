# expect: SUCCESSFUL
# args: --function check --unwind 8
from collections import defaultdict


def settle(payments: list[tuple[str, str, int]]) -> dict[str, int]:
    balance: dict[str, int] = defaultdict(int)
    for payer, payee, amount in payments:
        balance[payer] -= amount
        balance[payee] += amount
    return {name: total for name, total in balance.items() if total}


def check(payments: list[tuple[str, str, int]]) -> None:
    if len(payments) > 3:
        return
    balance = settle(payments)
    assert sum(balance.values()) == 0
    assert len(balance) != 1
