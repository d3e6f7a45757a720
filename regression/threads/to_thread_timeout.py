# expect: FAILED TimeoutError
import asyncio
import time


async def main():
    await asyncio.wait_for(asyncio.to_thread(time.sleep, 2), 1)


asyncio.run(main())
