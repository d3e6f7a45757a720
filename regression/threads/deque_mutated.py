# expect: FAILED RuntimeError
import collections
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


seen = collections.deque([1, 2])


def read():
    for key in seen:
        pass


both(read, lambda: seen.append(3))
