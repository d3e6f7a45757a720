# expect: FAILED ValueError
# args: --function f
# witness: f(1)
import deal


@deal.raises(ValueError)
@deal.post(lambda result: result >= 0, exception=ValueError)
def f(n: int) -> int:
    return -n
