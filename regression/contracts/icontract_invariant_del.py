# expect: FAILED ViolationError
# args: --function check
# witness: check(1)
import icontract


@icontract.invariant(lambda self: hasattr(self, "x"))
class Box:
    def __init__(self) -> None:
        self.x = 0


def check(n: int) -> None:
    del Box().x
