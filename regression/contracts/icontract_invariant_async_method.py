# expect: FAILED ViolationError
# args: --function check
# witness: check(1)
import asyncio

import icontract


@icontract.invariant(lambda self: self.balance >= 0)
class Account:
    def __init__(self) -> None:
        self.balance = 0

    async def withdraw(self, amount: int) -> None:
        self.balance -= amount


def check(amount: int) -> None:
    asyncio.run(Account().withdraw(amount))
