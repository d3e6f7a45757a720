# expect: FAILED AssertionError
# args: --function main
import asyncio


async def work(out, d, v):
    await asyncio.sleep(d)
    out.append(v)


async def main(a: int, b: int):
    if not (0 < a < 100 and 0 < b < 100):
        return
    out = []
    await asyncio.gather(work(out, a, 1), work(out, b, 2))
    assert out == [1, 2]
