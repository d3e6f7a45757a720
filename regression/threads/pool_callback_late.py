# expect: FAILED AssertionError
from concurrent import futures

out = []
with futures.ThreadPoolExecutor(2) as pool:
    f = pool.submit(int)
    f.add_done_callback(out.append)
    f.result()
    assert out
