# expect: FAILED AssertionError
# args: --gil
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


permits = threading.Semaphore(1)
n = 0


def work():
    global n
    with permits:
        n = 1


def look():
    if permits.acquire(False):
        permits.release()
    else:
        assert n


both(work, look)
