# expect: FAILED AssertionError
# args: --function check --unbounded
# witness: check([1] * 4097)
"""A log rotates only after it has passed its limit."""


def check(sizes: list[int]) -> None:
    used = 0
    for size in sizes:
        if not 0 < size <= 8:
            continue
        if used > 4096:
            used = 0
        used += size
        assert used <= 4096
