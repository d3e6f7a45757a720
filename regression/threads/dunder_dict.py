# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class C:
    pass


c = C()
c.n = 0


def one():
    c.__dict__["n"] += 1


def two():
    c.n += 1


both(one, two)
assert c.n == 2
