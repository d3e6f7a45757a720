# expect: FAILED AssertionError
# args: --function check
# witness: check(True)
"""The input picks one of two dicts of different sizes, and the shorter is walked backwards."""


def check(short: bool) -> None:
    stock = {"nail": 0} if short else {"bolt": 1, "nut": 2, "screw": 3}
    for count in reversed(stock.values()):
        assert count > 0
