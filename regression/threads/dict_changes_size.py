# expect: FAILED RuntimeError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


table = {1: 1, 2: 2}


def read():
    for key in table:
        pass


def write():
    table[3] = 3


both(read, write)
