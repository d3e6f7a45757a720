# expect: FAILED AssertionError
from concurrent import futures

with futures.ThreadPoolExecutor(2) as pool:
    done, _ = futures.wait([pool.submit(int), pool.submit(int)], return_when=futures.FIRST_COMPLETED)
    assert len(done) == 1
