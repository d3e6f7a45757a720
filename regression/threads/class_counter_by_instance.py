# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class Job:
    last = 0

    def __init__(self):
        type(self).last = self.last + 1


both(Job, Job)
assert Job.last == 2
