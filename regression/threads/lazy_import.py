# expect: SUCCESSFUL
import json
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def work():
    import json, textwrap

    json.dumps([1])


both(work, work)
