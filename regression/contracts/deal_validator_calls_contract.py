# expect: SUCCESSFUL
# args: --function check
import deal


@deal.pre(lambda n: n >= 0)
def double(n: int) -> int:
    return 2 * n


@deal.ensure(lambda n, result: result == double(n))
def twice(n: int) -> int:
    return n + n


def check(n: int) -> None:
    twice(n)
