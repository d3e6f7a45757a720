# expect: FAILED TypeError
# args: --function check
# witness: check(1)
import deal


@deal.pre(lambda _: len(_.items) > 0)
def first(items: list[int]) -> int:
    return items[0]


def check(n: int) -> int:
    return first([n])
