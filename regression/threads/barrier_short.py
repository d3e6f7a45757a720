# expect: FAILED Deadlock
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


b = threading.Barrier(3)
both(b.wait, b.wait)
