# expect: SUCCESSFUL
# args: --function check
import icontract


class Errors:
    def bad(self, n: int) -> Exception:
        return ValueError(n)


@icontract.require(lambda n: n >= 0, error=Errors().bad)
def f(n: int) -> int:
    return n


def check(n: int) -> None:
    try:
        f(n)
    except ValueError:
        pass
