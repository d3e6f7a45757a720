# expect: FAILED KeyError
# args: --function f
# witness: f(1)
import deal


@deal.post(lambda _: _.result >= 0)
def f(n: int) -> int:
    return abs(n)
