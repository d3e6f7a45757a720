# expect: SUCCESSFUL
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


mine = threading.local()


def work(v):
    mine.v = v
    assert mine.v == v


both(lambda: work(0), lambda: work(1))
assert not hasattr(mine, "v")
