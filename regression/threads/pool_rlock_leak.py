# expect: FAILED AssertionError
import threading
from concurrent import futures

lock = threading.RLock()
with futures.ThreadPoolExecutor(1) as pool:
    pool.submit(lock.acquire).result()
    assert not pool.submit(lock.acquire, False).result()
