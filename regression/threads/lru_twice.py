# expect: FAILED AssertionError
import functools
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


@functools.lru_cache
def get():
    return object()


got = []
both(lambda: got.append(get()), lambda: got.append(get()))
assert got[0] is got[1]
