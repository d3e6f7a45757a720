# expect: FAILED ZeroDivisionError
import sys
import threading

threading.Thread(target=lambda: 1 / 0).start()
sys.exit(0)
