# expect: FAILED AssertionError
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def main():
    n = 0

    def work():
        nonlocal n
        n += 1

    both(work, work)
    assert n == 2


main()
