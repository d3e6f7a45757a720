# expect: FAILED ViolationError
# args: --function check
# witness: check(1)
import icontract


@icontract.invariant(lambda self: len(self) <= 1)
class Small(list):
    pass


def check(n: int) -> None:
    items = Small()
    items += [n, n]
