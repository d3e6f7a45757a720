# expect: FAILED AssertionError
# args: --function check
# witness: check(1, -1)
# needs: boltons==26.1.0
# fixed: 26.2.0
"""Bits are indexed like a list of them."""

from boltons.mathutils import Bits


def check(number: int, index: int) -> None:
    if 0 <= number < 256 and -8 <= index < 8:
        bits = Bits(number, 8)
        assert bits[index] == bits.as_list()[index]
