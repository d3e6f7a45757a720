# expect: FAILED AssertionError
import functools
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class C:
    @functools.cached_property
    def x(self):
        return object()


c = C()
got = []
both(lambda: got.append(c.x), lambda: got.append(c.x))
assert got[0] is got[1]
