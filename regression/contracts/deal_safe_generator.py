# expect: FAILED RaisesContractError
# args: --function check
# witness: check(0)
import deal


@deal.safe
def shares(n: int):
    yield 10 // n


def check(n: int) -> list[int]:
    try:
        return list(shares(n))
    except ZeroDivisionError:
        return []
