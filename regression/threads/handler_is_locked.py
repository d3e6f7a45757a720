# expect: SUCCESSFUL
import logging
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class Counting(logging.Handler):
    n = 0

    def emit(self, record):
        self.n += 1


log, handler = logging.getLogger("a"), Counting()
log.addHandler(handler)
both(lambda: log.error("x"), lambda: log.error("y"))
assert handler.n == 2
