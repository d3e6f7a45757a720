# expect: FAILED PostContractError
# args: --function f
# witness: f(-1)
import deal


@deal.pre(lambda n: n >= 0)
def is_small(n: int) -> bool:
    return n < 10


@deal.pre(lambda n: is_small(n))
@deal.post(lambda result: result >= 0)
def f(n: int) -> int:
    return n
