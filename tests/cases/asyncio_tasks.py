import asyncio
import contextvars

_user = contextvars.ContextVar("user", default="nobody")


async def _work(log, name, turns, fails=False):
    try:
        for turn in range(turns):
            log.append((name, turn, _user.get()))
            _user.set(name)
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        log.append((name, "cancelled"))
        raise
    if fails:
        raise KeyError(name)
    return name


def gathered(fails: bool):
    async def main():
        results = await asyncio.gather(_work(log, "a", 2, fails), _work(log, "b", 1), return_exceptions=True)
        return results, _user.get()

    log = []
    return asyncio.run(main()), log


def grouped():
    async def main():
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(_work(log, "a", 1, True))
                group.create_task(_work(log, "b", 9))
        except* KeyError as errors:
            log.append(len(errors.exceptions))
        asyncio.create_task(_work(log, "left", 9))

    log = []
    return asyncio.run(main()), log


def timed_out():
    async def main():
        first = await asyncio.wait_for(asyncio.sleep(0.001, "in time"), 60)
        try:
            await asyncio.wait_for(asyncio.sleep(60), 0.001)
        except TimeoutError:
            return first, "late"

    return asyncio.run(main())


def queued():
    async def produce(queue, gate, name):
        async with gate:
            for number in range(3):
                await queue.put((name, number))
                log.append("put")

    async def main():
        queue, lock, gate = asyncio.Queue(1), asyncio.Lock(), asyncio.Semaphore(1)
        producers = asyncio.gather(produce(queue, lock, "a"), produce(queue, lock, "b"), produce(queue, gate, "c"))
        for _ in range(9):
            log.append(await queue.get())
            queue.task_done()
        await queue.join()
        await producers

    log = []
    return asyncio.run(main()), log
