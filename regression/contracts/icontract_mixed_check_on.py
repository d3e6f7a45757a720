# expect: SUCCESSFUL
# args: --function check
import icontract


@icontract.invariant(lambda self: self.x >= 0)
@icontract.invariant(lambda self: self.y >= 0, check_on=icontract.InvariantCheckEvent.SETATTR)
class Pair:
    def __init__(self) -> None:
        self.x = 0
        self.y = 0


def check(n: int) -> None:
    pair = Pair()
    pair.x = n
    pair.x = 0
