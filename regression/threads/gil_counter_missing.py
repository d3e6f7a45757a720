# expect: FAILED AssertionError
# args: --gil
import collections
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


d = collections.Counter()


def work():
    d["a"] += 1


both(work, work)
assert d["a"] == 2
