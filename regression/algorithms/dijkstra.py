# expect: SUCCESSFUL
# args: --function check --unwind 10
import heapq


def shortest(edges: list[tuple[int, int, int]]) -> dict[int, int]:
    done: dict[int, int] = {}
    heap = [(0, 0)]
    while heap:
        cost, node = heapq.heappop(heap)
        if node in done:
            continue
        done[node] = cost
        for a, b, w in edges:
            if a == node:
                heapq.heappush(heap, (cost + w, b))
    return done


def check(edges: list[tuple[int, int, int]]) -> None:
    if len(edges) > 3 or any(w < 0 for _, _, w in edges):
        return
    done = shortest(edges)
    assert all(a not in done or done[b] <= done[a] + w for a, b, w in edges)
