# expect: SUCCESSFUL
# args: --function check --unwind 8
def order(deps: list[tuple[int, int]], count: int) -> list[int] | None:
    waiting = {n: 0 for n in range(count)}
    for _, after in deps:
        waiting[after] += 1
    ready = [n for n, c in waiting.items() if c == 0]
    out = []
    while ready:
        node = ready.pop()
        out.append(node)
        for before, after in deps:
            if before == node:
                waiting[after] -= 1
                if waiting[after] == 0:
                    ready.append(after)
    return out if len(out) == count else None


def check(deps: list[tuple[int, int]]) -> None:
    if len(deps) > 4 or not all(0 <= a < 4 and 0 <= b < 4 for a, b in deps):
        return
    result = order(deps, 4)
    if result is not None:
        assert all(result.index(a) < result.index(b) for a, b in deps)
