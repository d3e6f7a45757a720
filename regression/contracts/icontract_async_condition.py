# expect: FAILED ViolationError
# args: --function negate
# witness: __import__('asyncio').run(negate(1))
import icontract


async def is_natural(result: int) -> bool:
    return result >= 0


@icontract.ensure(is_natural)
async def negate(n: int) -> int:
    return -n
