# expect: SUCCESSFUL
# args: --function check --unwind 8
def push(heap: list[int], item: int) -> None:
    heap.append(item)
    at = len(heap) - 1
    while at and heap[(at - 1) // 2] > heap[at]:
        parent = (at - 1) // 2
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def pop(heap: list[int]) -> int:
    top, last = heap[0], heap.pop()
    if heap:
        heap[0] = last
        at = 0
        while (child := 2 * at + 1) < len(heap):
            if child + 1 < len(heap) and heap[child + 1] < heap[child]:
                child += 1
            if heap[at] <= heap[child]:
                break
            heap[at], heap[child] = heap[child], heap[at]
            at = child
    return top


def check(items: list[int]) -> None:
    if len(items) > 6:
        return
    heap: list[int] = []
    for item in items:
        push(heap, item)
    assert [pop(heap) for _ in items] == sorted(items)
