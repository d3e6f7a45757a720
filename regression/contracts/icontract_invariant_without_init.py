# expect: FAILED TypeError
# args: --function check
# witness: check(1)
import icontract


@icontract.invariant(lambda self: True)
class Marker:
    pass


def check(n: int) -> None:
    Marker(n)
