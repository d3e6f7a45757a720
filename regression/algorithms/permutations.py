# expect: SUCCESSFUL
# args: --function check --unwind 8
def arrangements(items: list[int]) -> list[list[int]]:
    if not items:
        return [[]]
    return [[x, *rest] for i, x in enumerate(items) for rest in arrangements(items[:i] + items[i + 1 :])]


def check(items: list[int]) -> None:
    if len(items) <= 3:
        assert sorted(items) in arrangements(items)
