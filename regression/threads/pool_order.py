# expect: FAILED AssertionError
from concurrent import futures

with futures.ThreadPoolExecutor(2) as pool:
    fs = [pool.submit(lambda v: v, i) for i in range(2)]
    assert [f.result() for f in futures.as_completed(fs)] == [0, 1]
