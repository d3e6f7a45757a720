# expect: SUCCESSFUL
# args: --function check --unwind 12
def fill(grid: list[list[bool]], r: int, c: int, seen: set) -> None:
    if not (0 <= r < len(grid) and 0 <= c < len(grid[r])) or grid[r][c] or (r, c) in seen:
        return
    seen.add((r, c))
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        fill(grid, r + dr, c + dc, seen)


def check(grid: list[list[bool]]) -> None:
    if len(grid) != 3 or any(len(row) != 3 for row in grid):
        return
    seen: set = set()
    fill(grid, 0, 0, seen)
    assert all(not grid[r][c] for r, c in seen)
    assert all(c == 2 or grid[r][c + 1] or (r, c + 1) in seen for r, c in seen)
