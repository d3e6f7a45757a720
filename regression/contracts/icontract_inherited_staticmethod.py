# expect: FAILED ViolationError
# args: --function Broken.size
# witness: Broken.size(1)
import icontract


class Base(icontract.DBC):
    @staticmethod
    @icontract.ensure(lambda result: result >= 0)
    def size(n: int) -> int:
        return abs(n)


class Broken(Base):
    @staticmethod
    def size(n: int) -> int:
        return -n
