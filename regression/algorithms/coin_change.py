# expect: SUCCESSFUL
# args: --function check --unwind 12
def fewest(coins: list[int], amount: int) -> int | None:
    best: list[int | None] = [0] + [None] * amount
    for value in range(1, amount + 1):
        options = [best[value - c] for c in coins if c <= value and best[value - c] is not None]
        best[value] = min(options) + 1 if options else None
    return best[amount]


def check(coins: list[int], amount: int) -> None:
    if len(coins) > 3 or not 0 <= amount <= 8 or not all(c > 0 for c in coins):
        return
    count = fewest(coins, amount)
    if 1 in coins:
        assert count is not None and count <= amount
    if count is not None and coins:
        assert count * max(coins) >= amount
