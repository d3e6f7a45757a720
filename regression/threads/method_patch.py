# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class C:
    def m(self):
        return 1

    def __len__(self):
        return 1


c = C()


def look():
    assert c.m() == c.m()


def swap():
    C.m = lambda s: 2


both(look, swap)
