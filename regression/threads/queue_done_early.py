# expect: FAILED AssertionError
import queue
import threading

q = queue.Queue()
out = []


def work():
    while True:
        item = q.get()
        q.task_done()
        out.append(item * 2)


threading.Thread(target=work, daemon=True).start()
q.put(1)
q.join()
assert out
