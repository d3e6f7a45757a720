# expect: SUCCESSFUL
import threading


def both(*works):
    threads = [threading.Thread(target=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


flag = [False, False]
turn = 0
n = 0


def work(me):
    global turn, n
    flag[me] = True
    turn = 1 - me
    while flag[1 - me] and turn == 1 - me:
        pass
    n += 1
    flag[me] = False


both(lambda: work(0), lambda: work(1))
assert n == 2
