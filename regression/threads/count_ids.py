# expect: SUCCESSFUL
import itertools
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


ids = itertools.count()
got = []
both(lambda: got.append(next(ids)), lambda: got.append(next(ids)))
assert sorted(got) == [0, 1]
