# expect: FAILED ZeroDivisionError
# args: --function f
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def f(n: int):
    if n > 0:
        both(int, int)
    else:
        1 // (n + 500)
