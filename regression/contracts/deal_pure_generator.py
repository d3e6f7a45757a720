# expect: FAILED SilentContractError
# args: --function items
# witness: list(items(0))
import deal


@deal.pure
def items(n: int):
    print(n)
    yield n
