# expect: SUCCESSFUL
# args: --function f
import deal


@deal.has("stdout")
@deal.has("stderr")
def f(n: int) -> int:
    print(n)
    return n
