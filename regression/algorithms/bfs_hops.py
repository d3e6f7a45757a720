# expect: SUCCESSFUL
# args: --function check --unwind 8
"""Hop counts from a breadth-first search differ by at most one along a link."""

from collections import deque


def hops(links: list[tuple[int, int]], source: int) -> dict[int, int]:
    distance = {source: 0}
    queue = deque([source])
    while queue:
        node = queue.popleft()
        for a, b in links:
            if a == node and b not in distance:
                distance[b] = distance[node] + 1
                queue.append(b)
    return distance


def check(links: list[tuple[int, int]]) -> None:
    if len(links) > 4 or not all(0 <= a < 4 and 0 <= b < 4 for a, b in links):
        return
    distance = hops(links, 0)
    for a, b in links:
        if a in distance:
            assert distance[b] <= distance[a] + 1
