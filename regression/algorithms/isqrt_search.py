# expect: SUCCESSFUL
# args: --function check --unwind 34
def root(n: int) -> int:
    low, high = 0, n + 1
    while high - low > 1:
        mid = (low + high) // 2
        if mid * mid <= n:
            low = mid
        else:
            high = mid
    return low


def check(n: int) -> None:
    if 0 <= n <= 10**6:
        r = root(n)
        assert r * r <= n < (r + 1) ** 2
