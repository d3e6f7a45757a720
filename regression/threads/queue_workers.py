# expect: SUCCESSFUL
import queue
import threading

q = queue.Queue()
out = []


def work():
    while True:
        item = q.get()
        out.append(item * 2)
        q.task_done()


for _ in range(2):
    threading.Thread(target=work, daemon=True).start()
for i in range(3):
    q.put(i)
q.join()
assert sorted(out) == [0, 2, 4]
