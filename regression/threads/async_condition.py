# expect: FAILED Deadlock
import asyncio
import random


async def main():
    c = asyncio.Condition()

    async def tell():
        await asyncio.sleep(random.randint(0, 3))
        async with c:
            c.notify()

    t = asyncio.create_task(tell())
    await asyncio.sleep(2.5)
    async with c:
        await c.wait()


asyncio.run(main())
