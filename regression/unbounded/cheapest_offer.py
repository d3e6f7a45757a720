# expect: SUCCESSFUL
# args: --function check --unbounded
"""The index of the cheapest offer names a price that none undercuts."""


def check(prices: list[int]) -> None:
    if not prices:
        return
    best = 0
    for index, price in enumerate(prices):
        if price < prices[best]:
            best = index
    assert all(prices[best] <= price for price in prices)
