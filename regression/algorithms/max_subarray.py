# expect: SUCCESSFUL
# args: --function check --unwind 10
def best(values: list[int]) -> int:
    top = here = 0
    for v in values:
        here = max(0, here + v)
        top = max(top, here)
    return top


def check(values: list[int]) -> None:
    if len(values) <= 6:
        n = len(values)
        assert best(values) == max(sum(values[i:j]) for i in range(n + 1) for j in range(i, n + 1))
