# expect: FAILED ValueError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def ids():
    n = 0
    while True:
        n += 1
        yield n


gen = ids()
both(lambda: next(gen), lambda: next(gen))
