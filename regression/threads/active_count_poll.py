# expect: SUCCESSFUL
import threading
import time

out = []
threading.Thread(target=lambda: out.append(1)).start()
while threading.active_count() > 1:
    time.sleep(0.1)
assert out
