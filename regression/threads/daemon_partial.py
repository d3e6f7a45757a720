# expect: FAILED AssertionError
import threading
import time

xs = []


def beat():
    while True:
        time.sleep(1)
        xs.append(1)


threading.Thread(target=beat, daemon=True).start()
assert len(xs) < 3
