# expect: SUCCESSFUL
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def ones():
    while True:
        yield 1


def work():
    g = ones()
    assert next(g) + next(g) + next(g) + next(g) == 4


both(work, int)
