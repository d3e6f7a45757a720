"""Contracts as statements, as in ESBMC. The names that end in `_wrong` break theirs."""

calls = 0


def next_even(n: int) -> int:
    global calls
    __ESBMC_requires(n >= 0)
    __ESBMC_ensures(__ESBMC_return_value > n and __ESBMC_return_value % 2 == 0)
    __ESBMC_ensures(calls == __ESBMC_old(calls) + 1)
    calls += 1
    return n + 2 - n % 2


def halve_wrong(n: int) -> int:
    __ESBMC_requires(n >= 0)
    __ESBMC_ensures(__ESBMC_return_value < n)
    return n // 2
