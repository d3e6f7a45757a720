# expect: SUCCESSFUL
from concurrent import futures

n = 0


def work():
    global n
    n += 1


with futures.ThreadPoolExecutor(1) as pool:
    for _ in range(3):
        pool.submit(work)
assert n == 3
