# expect: FAILED AssertionError
import threading

out = []
t = threading.Timer(5, out.append, [1])
t.start()
t.cancel()
t.join()
assert not out
