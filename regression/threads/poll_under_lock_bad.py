# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


lock = threading.Lock()
done = False
value = 0


def work():
    global done, value
    with lock:
        done = True
    value = 1


def poll():
    while True:
        with lock:
            if done:
                break
    assert value


both(poll, work)
