# expect: SUCCESSFUL
import queue
import threading

q = queue.Queue()
stop = threading.Event()
out = []


def work():
    while not stop.is_set():
        try:
            item = q.get(timeout=0.1)
        except queue.Empty:
            continue
        out.append(item)
        q.task_done()


t = threading.Thread(target=work)
t.start()
q.put(1)
q.join()
stop.set()
t.join()
assert out == [1]
