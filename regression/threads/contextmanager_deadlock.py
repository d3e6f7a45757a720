# expect: FAILED Deadlock
import contextlib
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


a, b = threading.Lock(), threading.Lock()


@contextlib.contextmanager
def held(lock):
    with lock:
        yield


def work(first, second):
    with held(first), held(second):
        pass


both(lambda: work(a, b), lambda: work(b, a))
