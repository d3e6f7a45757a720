# expect: SUCCESSFUL
# args: --function check --unwind 10
from itertools import combinations


def best(items: list[tuple[int, int]], room: int) -> int:
    table = [0] * (room + 1)
    for weight, worth in items:
        for r in range(room, weight - 1, -1):
            table[r] = max(table[r], table[r - weight] + worth)
    return table[room]


def check(items: list[tuple[int, int]], room: int) -> None:
    if len(items) > 3 or not 0 <= room <= 5 or not all(w > 0 and v >= 0 for w, v in items):
        return
    picks = [p for k in range(len(items) + 1) for p in combinations(items, k) if sum(w for w, _ in p) <= room]
    assert best(items, room) == max(sum(v for _, v in p) for p in picks)
