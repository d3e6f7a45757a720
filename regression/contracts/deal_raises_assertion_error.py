# expect: FAILED PostContractError
# args: --function f
# witness: f(1)
import deal


@deal.raises(AssertionError)
@deal.post(lambda result: result >= 0)
def f(n: int) -> int:
    assert n != 5
    return -n
