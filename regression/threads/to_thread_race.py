# expect: FAILED AssertionError
import asyncio

n = 0


def work():
    global n
    n += 1


async def main():
    await asyncio.gather(asyncio.to_thread(work), asyncio.to_thread(work))
    assert n == 2


asyncio.run(main())
