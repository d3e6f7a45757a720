# expect: FAILED AssertionError
import threading
from concurrent import futures

mine = threading.local()


def work():
    assert not hasattr(mine, "user")
    mine.user = 1


with futures.ThreadPoolExecutor(2) as pool:
    for f in [pool.submit(work), pool.submit(work)]:
        f.result()
