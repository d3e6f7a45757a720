# expect: FAILED AssertionError
# args: --function f
import threading


def f(n: int):
    i = 0
    while i < n and i < 30:
        i += 1
    if i == 20:
        out = []
        threading.Thread(target=out.append, args=(1,)).start()
        assert out
