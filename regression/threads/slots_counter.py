# expect: FAILED AssertionError
import dataclasses
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


@dataclasses.dataclass(slots=True)
class C:
    n: int = 0


c = C()


def work():
    c.n += 1


both(work, work)
assert c.n == 2
