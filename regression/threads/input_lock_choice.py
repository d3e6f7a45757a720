# expect: FAILED AssertionError
# args: --function f
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def f(a: bool, b: bool):
    locks = [threading.Lock(), threading.Lock()]
    n = [0]

    def work(k):
        with locks[k]:
            n[0] += 1

    both(lambda: work(a), lambda: work(b))
    assert n[0] == 2
