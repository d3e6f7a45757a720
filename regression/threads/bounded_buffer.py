# expect: SUCCESSFUL
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


c = threading.Condition()
xs = []
got = []


def give():
    for i in range(3):
        with c:
            while xs:
                c.wait()
            xs.append(i)
            c.notify_all()


def take():
    for i in range(3):
        with c:
            c.wait_for(lambda: xs)
            got.append(xs.pop())
            c.notify_all()


both(give, take)
assert got == [0, 1, 2]
