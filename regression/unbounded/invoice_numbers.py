# expect: FAILED AssertionError
# args: --function check --k-induction
# witness: check(10000)
"""Invoice numbers are meant to keep one width."""


def check(count: int) -> None:
    number = 0
    for _ in range(count):
        number += 1
    assert len(f"INV-{number:04d}") == 8
