# expect: SUCCESSFUL
import asyncio
import threading

loop = asyncio.new_event_loop()
t = threading.Thread(target=loop.run_forever)
t.start()
assert asyncio.run_coroutine_threadsafe(asyncio.sleep(1, 5), loop).result() == 5
loop.call_soon_threadsafe(loop.stop)
t.join()
loop.close()
