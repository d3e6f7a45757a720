# expect: FAILED TypeError
# args: --function check
# witness: check(1)
import icontract


def check(n: int) -> None:
    class Base(icontract.DBC):
        def f(self, n: int) -> int:
            return n

    class Sub(Base):
        @icontract.require(lambda n: n > 0)
        def f(self, n: int) -> int:
            return n
