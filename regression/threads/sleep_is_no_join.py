# expect: FAILED AssertionError
import threading
import time

out = []
threading.Thread(target=lambda: out.append(1)).start()
time.sleep(1)
assert out
