# expect: SUCCESSFUL
from concurrent import futures

with futures.ThreadPoolExecutor(3) as pool:
    assert list(pool.map(lambda v: v * 2, range(20))) == list(range(0, 40, 2))
