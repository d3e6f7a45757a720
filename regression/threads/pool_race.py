# expect: FAILED AssertionError
from concurrent import futures

n = 0


def work(_):
    global n
    n += 1


with futures.ThreadPoolExecutor(2) as pool:
    pool.map(work, range(3))
assert n == 3
