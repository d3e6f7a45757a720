# expect: SUCCESSFUL
# args: --function check --unwind 8
def quick(items: list[int]) -> list[int]:
    if not items:
        return []
    pivot, *rest = items
    return quick([x for x in rest if x < pivot]) + [pivot] + quick([x for x in rest if x >= pivot])


def check(items: list[int]) -> None:
    if len(items) > 5:
        return
    assert quick(items) == sorted(items)
