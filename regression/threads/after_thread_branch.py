# expect: FAILED AssertionError
# args: --function f
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def f(n: int, s: str):
    lock = threading.Lock()
    out = []

    def work():
        for c in s[:2]:
            if c == "x":
                with lock:
                    out.append(c)
            elif n == 5:
                out.clear()

    both(work, work)
    assert not (s == "yx" and len(out) == 1)
