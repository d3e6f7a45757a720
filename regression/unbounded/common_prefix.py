# expect: SUCCESSFUL
# args: --function check --unbounded
"""Two paths agree up to the end of their common prefix."""


def check(left: str, right: str) -> None:
    size = 0
    while size < len(left) and size < len(right) and left[size] == right[size]:
        size += 1
    assert all(left[i] == right[i] for i in range(size))
