# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


items = [1, 2, 3]
got = []


def read():
    for item in items:
        got.append(item)


both(read, lambda: items.remove(1))
assert 2 in got
