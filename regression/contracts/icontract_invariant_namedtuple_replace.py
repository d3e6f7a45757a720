# expect: FAILED ViolationError
# args: --function check
# witness: check(1)
from typing import NamedTuple

import icontract


@icontract.invariant(lambda self: self.x >= 0)
class Point(NamedTuple):
    x: int


def check(n: int) -> None:
    Point(0)._replace(x=-1)[0]
