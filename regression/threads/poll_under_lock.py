# expect: SUCCESSFUL
import threading
import time


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


lock = threading.Lock()
done = False


def work():
    global done
    with lock:
        done = True


def poll():
    while True:
        with lock:
            if done:
                break
        time.sleep(0.01)


both(poll, work)
