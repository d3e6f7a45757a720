import bisect
import heapq


def push(heap: list[int, 5], item: int):
    heapq.heappush(heap, item)
    return heap


def pop(heap: list[int[0, 4], 6]):
    return heapq.heappop(heap), heap


def heapify(heap: list[int[0, 5], 5]):
    heapq.heapify(heap)
    return heap


def replace(heap: list[int[0, 5], 4], item: int[0, 5]):
    return heapq.heappushpop(heap, item), heap[:], heapq.heapreplace(heap, item), heap


def ties_reach_the_payload(a: int[0, 2], b: int[0, 2], c: int[0, 2]):
    heap = []
    for priority in (a, b, c):
        heapq.heappush(heap, (priority, {"job": len(heap)}))
    return [heapq.heappop(heap) for _ in range(3)]


def not_a_list():
    heapq.heappush((), 1)


def best(items: list[int[-3, 3], 4], n: int[-1, 5]):
    return heapq.nsmallest(n, items), heapq.nlargest(n, items, key=abs)


def merge(a: list[int[0, 3], 2], b: list[int[0, 3], 2]):
    return list(heapq.merge(sorted(a), sorted(b)))


def merge_is_stable():
    rows = [(3, "a"), (1, "a")], [], [(3, "b"), (2, "b"), (1, "b")]
    return list(heapq.merge(*rows, key=lambda row: row[0], reverse=True))


def search(items: list[int[0, 4], 5], x: int[0, 4]):
    return bisect.bisect_left(items, x), bisect.bisect(items, x)


def search_within(items: list[int[-3, 3], 3], x: int[0, 3], low: int[-1, 4], high: int[-2, 5] | None):
    return bisect.bisect_left(items, x, low, high, key=abs)


def search_range(x: int[-5, 40]):
    return bisect.bisect_right(range(0, 30, 3), x)


def insort(items: list[int[0, 3], 3], x: int[0, 3]):
    bisect.insort(items, x)
    bisect.insort_left(items, float(x))
    return items


def best_of_nothing():
    return heapq.nsmallest(1, []), heapq.nlargest(1, iter(()))


def bisect_in_a_long_table(x: int[-12, 60]):
    table = (-9, -9, 0, 1, 2, 2, 2, 5, 8, 13, 14, 21, 22, 34, 40, 55, 55)
    return bisect.bisect_left(table, x), bisect.bisect_right(table, x), bisect.bisect(table[::-1], x)


def a_comparison_that_resizes_the_heap():
    heap = []

    class Greedy:
        def __lt__(self, other):
            heap.append(0)
            return False

    heap.append(Greedy())
    heapq.heappush(heap, Greedy())
