# expect: FAILED IndexError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


c = threading.Condition()
xs = []


def take():
    with c:
        if not xs:
            c.wait()
        xs.pop()


def give():
    for _ in range(2):
        with c:
            xs.append(1)
            c.notify_all()


both(take, take, give)
