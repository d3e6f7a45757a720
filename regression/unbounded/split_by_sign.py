# expect: SUCCESSFUL
# args: --function check --unbounded
"""Each entry of a ledger is a credit or a debit."""


def check(entries: list[int]) -> None:
    credits: list[int] = []
    debits: list[int] = []
    for entry in entries:
        if entry >= 0:
            credits.append(entry)
        else:
            debits.append(-entry)
    assert len(credits) + len(debits) == len(entries)
    assert all(debit > 0 for debit in debits)
