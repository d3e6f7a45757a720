# expect: SUCCESSFUL
# args: --function check --unwind 14
def leap(y: int) -> bool:
    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)


def month_days(y: int, m: int) -> int:
    return [31, 29 if leap(y) else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][m - 1]


def ordinal(y: int, m: int, d: int) -> int:
    p = y - 1
    return p * 365 + p // 4 - p // 100 + p // 400 + sum(month_days(y, k) for k in range(1, m)) + d


def tomorrow(y: int, m: int, d: int) -> tuple[int, int, int]:
    if d < month_days(y, m):
        return y, m, d + 1
    return (y, m + 1, 1) if m < 12 else (y + 1, 1, 1)


def check(y: int, m: int, d: int) -> None:
    if 1 <= y <= 9999 and 1 <= m <= 12 and 1 <= d <= month_days(y, m):
        assert ordinal(*tomorrow(y, m, d)) == ordinal(y, m, d) + 1
