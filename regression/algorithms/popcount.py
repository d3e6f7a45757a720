# expect: SUCCESSFUL
# args: --function check --unwind 34
def popcount(value: int) -> int:
    count = 0
    while value:
        value &= value - 1
        count += 1
    return count


def check(value: int) -> None:
    if not 0 <= value < 1 << 16:
        return
    assert popcount(value) == sum(value >> bit & 1 for bit in range(16))
