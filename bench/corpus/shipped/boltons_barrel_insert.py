# expect: FAILED IndexError
# args: --function check
# witness: check([1], -3)
# needs: boltons==25.0.0
# fixed: 26.0.0
"""A BarrelList inserts like a list."""

from boltons.listutils import BarrelList


def check(items: list[int], index: int) -> None:
    barrel = BarrelList()
    barrel.lists[:] = [items[:1], items[1:]]
    barrel.insert(max(-99, min(index, len(items) - 1)), 0)
    assert len(barrel) == len(items) + 1
