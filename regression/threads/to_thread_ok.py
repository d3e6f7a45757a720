# expect: SUCCESSFUL
import asyncio


async def main():
    assert await asyncio.gather(asyncio.to_thread(int, "1"), asyncio.to_thread(int, "2")) == [1, 2]


asyncio.run(main())
