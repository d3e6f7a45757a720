# expect: FAILED Deadlock
import functools
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


forks = [threading.Lock() for _ in range(3)]


def eat(i):
    with forks[i], forks[(i + 1) % 3]:
        pass


both(*[functools.partial(eat, i) for i in range(3)])
