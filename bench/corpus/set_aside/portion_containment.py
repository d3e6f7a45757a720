# expect: FAILED StopIteration
# args: --function check
# witness: check(0, 1, 2, 3, 4, 5)
# needs: portion==2.0.1 sortedcontainers==2.4.0
# fixed: 2.0.2
"""One can ask whether any interval lies in a union of two."""

import portion


def check(a: int, b: int, c: int, d: int, low: int, high: int) -> None:
    (portion.closed(low, high) in portion.closed(a, b) | portion.closed(c, d))
