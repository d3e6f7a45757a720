# expect: SUCCESSFUL
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


b = threading.Barrier(2)
xs = [0, 0]


def work(i):
    xs[i] = 1
    b.wait()
    assert xs[1 - i]


both(lambda: work(0), lambda: work(1))
