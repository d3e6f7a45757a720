# expect: FAILED Deadlock
import threading
import time

stop = threading.Event()


def work():
    while not stop.is_set():
        time.sleep(1)


t = threading.Thread(target=work)
t.start()
t.join()
