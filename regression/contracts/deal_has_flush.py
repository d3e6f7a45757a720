# expect: SUCCESSFUL
# args: --function f
import sys

import deal


@deal.has()
def f(n: int) -> int:
    sys.stdout.flush()
    return n
