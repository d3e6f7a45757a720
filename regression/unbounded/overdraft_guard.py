# expect: SUCCESSFUL
# args: --function check --unbounded
"""An account that refuses what it cannot cover stays out of debt."""


def check(movements: list[int]) -> None:
    balance = refused = 0
    for amount in movements:
        if balance + amount < 0:
            refused += 1
        else:
            balance += amount
    assert balance >= 0 and refused <= len(movements)
