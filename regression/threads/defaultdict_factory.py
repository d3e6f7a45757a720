# expect: FAILED AssertionError
import collections
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class Bag:
    def __init__(self):
        self.items = []


d = collections.defaultdict(Bag)


def work():
    d["a"].items.append(1)


both(work, work)
assert len(d["a"].items) == 2
