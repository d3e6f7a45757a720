# expect: SUCCESSFUL
# args: --function f --max-items 3
import queue
import threading


def f(xs: list[int]):
    out = queue.Queue()
    ts = [threading.Thread(target=out.put, args=(x,)) for x in xs]
    for t in ts:
        t.start()
    for t in ts:
        t.join()
    assert out.qsize() == len(xs)
