# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


items = [3, 1, 2]


def look():
    assert len(items) == 3


both(lambda: items.sort(key=lambda v: -v), look)
