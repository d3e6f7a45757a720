# expect: SUCCESSFUL
# args: --function check
import deal


@deal.pre(lambda n: n >= 0)
def items(n: int):
    yield n


def check(n: int) -> None:
    items(n)
