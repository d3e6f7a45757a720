# expect: FAILED AssertionError
import threading

t = threading.Thread(target=lambda: None)
t.start()
assert t.is_alive()
