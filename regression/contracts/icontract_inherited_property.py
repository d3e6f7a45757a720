# expect: FAILED ViolationError
# args: --function Broken.size
# witness: Broken(1).size
import icontract


class Base(icontract.DBC):
    def __init__(self, n: int) -> None:
        self.n = n

    @property
    @icontract.ensure(lambda result: result >= 0)
    def size(self) -> int:
        return abs(self.n)


class Broken(Base):
    @property
    def size(self) -> int:
        return -self.n
