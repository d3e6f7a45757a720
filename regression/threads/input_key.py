# expect: FAILED AssertionError
# args: --function f
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def f(a: str, b: str):
    d = {a: 0, b: 0}

    def work(k):
        d[k] += 1

    both(lambda: work(a), lambda: work(b))
    assert sum(d.values()) == 2
