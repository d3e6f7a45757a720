# expect: FAILED AssertionError
import asyncio

n = 0


def work():
    global n
    n += 1


async def main():
    t = asyncio.create_task(asyncio.to_thread(work))
    await asyncio.sleep(0)
    work()
    await t
    assert n == 2


asyncio.run(main())
