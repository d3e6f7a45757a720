# expect: FAILED Deadlock
from concurrent import futures

with futures.ThreadPoolExecutor(1) as pool:
    pool.submit(lambda: pool.submit(int).result()).result()
