# expect: SUCCESSFUL
# args: --gil
import collections
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


d = collections.Counter(a=0)


def work():
    d["a"] += 1


both(work, work)
assert d["a"] == 2
