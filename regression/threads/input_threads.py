# expect: FAILED AssertionError
# args: --function f
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def f(n: int, amount: int):
    total = [0]

    def work():
        if amount == 12345:
            total[0] += 1

    both(*[work for _ in range(n % 3)])
    assert total[0] in (0, n % 3)
