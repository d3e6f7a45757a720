# expect: FAILED ViolationError
# args: --function check
# witness: check(0)
import icontract


@icontract.require(lambda limit=1: limit > 0)
def f(**options: int) -> int:
    return 0


def check(n: int) -> None:
    f(limit=n)
