# expect: SUCCESSFUL
import contextlib
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


lock = threading.Lock()
n = 0


@contextlib.contextmanager
def held():
    with lock:
        yield


def work():
    global n
    with held():
        n += 1


both(work, work)
assert n == 2
