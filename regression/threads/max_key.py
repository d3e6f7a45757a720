# expect: FAILED RuntimeError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


d = {1: 1, 2: 2}
both(lambda: max(d, key=lambda k: k), lambda: d.pop(1))
