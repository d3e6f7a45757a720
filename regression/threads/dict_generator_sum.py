# expect: FAILED RuntimeError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


table = {1: 1, 2: 2}
both(lambda: sum(v for v in table.values()), lambda: table.update({5: 1}))
