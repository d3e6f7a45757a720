# expect: FAILED Deadlock
import queue
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


q = queue.Queue()
q.put(1)


def work():
    while not q.empty():
        q.get()


both(work, work)
