import copy
from collections import deque


def bounded(items: list[int, 4], limit: int[-1, 3] | None, x: int):
    queue = deque(items, limit)
    queue.append(x)
    after = list(queue)
    queue.appendleft(x + 1)
    return after, list(queue), queue.maxlen, len(queue)


def ends(items: list[int]):
    queue = deque(items)
    return queue.popleft(), queue.pop(), list(reversed(queue)), bool(queue)


def extended(items: list[int], more: list[int, 2]):
    queue = deque(items, maxlen=4)
    queue.extendleft(more)
    queue += more
    return list(queue)


def rotated(items: list[int, 4], steps: int[-6, 6]):
    queue = deque(items)
    queue.rotate(steps)
    return list(queue)


def indexed(items: list[int], at: int[-4, 4]):
    queue = deque(items)
    queue[at] += 1
    changed = list(queue)
    del queue[at]
    return changed, list(queue)


def inserted(items: list[int], at: int[-4, 4]):
    queue = deque(items, 3)
    queue.insert(at, 7)
    return list(queue)


def searched(items: list[int[0, 2]], x: int[0, 2], start: int[-4, 4]):
    queue = deque(items)
    return x in queue, queue.count(x), queue.index(x, start), queue.remove(x), list(queue)


def compared(a: list[int[0, 1], 2], b: list[int[0, 1], 2]):
    return deque(a) == deque(b), deque(a) != deque(b), deque(a) < deque(b), deque(a) == a


def changed_while_iterating(items: list[int[0, 2]]):
    queue = deque(items)
    for item in queue:
        if item == 2:
            queue.append(0)
    return list(queue)


def long_queue():
    queue = deque(range(60))
    for step in range(150):
        queue.append(queue.popleft() + queue[3])
        if step % 7 == 0:
            queue.appendleft(queue.pop())
    return list(queue), queue[-1], queue.index(queue[5])


def whole():
    queue = deque([[1], [2]], 3)
    queue.reverse()
    return repr(queue), repr(queue * 2), repr(queue + queue), repr(copy.deepcopy(queue)), repr(deque("a").copy())


def no_slices():
    return deque([1])[:1]
