# expect: FAILED Deadlock
import asyncio


async def work(a, b):
    async with a:
        await asyncio.sleep(0)
        async with b:
            pass


async def main():
    a, b = asyncio.Lock(), asyncio.Lock()
    await asyncio.gather(work(a, b), work(b, a))


asyncio.run(main())
