# expect: FAILED ZeroDivisionError
# args: --function f
from concurrent import futures


def f(xs: list[int]):
    with futures.ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda v: 1 // (v - 77), xs))
