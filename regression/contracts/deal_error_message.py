# expect: SUCCESSFUL
# args: --function check
import deal


@deal.pre(lambda n: n >= 0, message="negative")
def f(n: int) -> int:
    return n


def check(n: int) -> None:
    try:
        f(n)
    except deal.PreContractError as error:
        assert error.message == "negative"
