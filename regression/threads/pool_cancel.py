# expect: FAILED AssertionError
from concurrent import futures

with futures.ThreadPoolExecutor(1) as pool:
    assert pool.submit(int).cancel()
