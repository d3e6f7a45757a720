# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


lock = threading.Lock()
n = 0


def work():
    global n
    while not lock.acquire(False):
        pass
    lock.release()
    n += 1


both(work, work)
assert n == 2
