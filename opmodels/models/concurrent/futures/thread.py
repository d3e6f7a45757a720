"""A pool of threads. Each task is a thread of its own, which starts once few enough of the earlier ones are unfinished.

That leaves out which worker takes which task, so tasks that share nothing need only one schedule. Workers are chosen,
in every way, once the program does something that can tell them apart.
"""

from typing import Any

from _prim import concretize, draw_int, note, unsupported
from _prim.threads import insist, matters, observe, own, publish, quietly, use

from ...threading._scheduling import WORKERS, Strand, before_calling, is_over
from ...threading._threads import Thread, begin_life, main_thread, note_workers
from ._base import BrokenExecutor, Executor, Future

_FEWEST_BY_DEFAULT = 5
"""CPython allows four more workers than there are processors."""
_MOST_BY_DEFAULT = 32

_pools_made = 0


class BrokenThreadPool(BrokenExecutor):
    pass


class _Task(Strand):
    def __init__(self, pool: Any, function: Any, arguments: Any, keywords: Any) -> None:
        Strand.__init__(self, self.run, None, False)
        self.pool, self.future = pool, Future()
        self.function, self.arguments, self.keywords = function, arguments, keywords
        self.number = len(pool._tasks)
        self.previous = pool._tasks[-1] if pool._tasks and pool._max_workers == 1 else None

    def _description(self) -> str:
        return "a task of a pool to end"

    def run(self) -> None:
        pool = self.pool
        if self.previous is not None:
            observe(self.previous, "begin", is_over)
        else:
            observe(pool._gate, "begin", lambda gate: gate.finished + pool._max_workers > self.number)
        if pool._initializer is not None:
            insist(WORKERS)
        has_worker = pool._max_workers == 1 or matters(WORKERS)
        if has_worker:
            self.take_worker()
        if self.future.set_running_or_notify_cancel():
            try:
                before_calling(self.function)
                result = self.function(*self.arguments, **self.keywords)
            except BaseException as error:
                self.future.set_exception(error)
            else:
                self.future.set_result(result)
        if self.locks_owned:
            # The worker's next task owns them too.
            self.worker()
        if has_worker:
            if pool._max_workers > 1:
                use(pool._workers, "end")
            pool._workers.idle.append((self.thread, self.storage))
        # The count only says how many tasks have ended, whatever their order.
        quietly(lambda: setattr(pool._gate, "finished", pool._gate.finished + 1))
        publish(self)
        self.is_over = True

    def take_worker(self) -> None:
        pool, workers = self.pool, self.pool._workers
        choice = 0
        if pool._max_workers > 1:
            use(workers, "begin")
            choices = len(workers.idle) + (workers.made < pool._max_workers)
            choice = concretize(lambda count: draw_int(0, count - 1), choices)
        if choice < len(workers.idle):
            self.thread, self.storage = workers.idle.pop(choice)
            return
        self.thread = Thread(name=f"{pool._thread_name_prefix}_{workers.made}")
        workers.made += 1
        begin_life(self.thread)
        if pool._initializer is not None:
            try:
                pool._initializer(*pool._initargs)
            except BaseException:
                unsupported("a pool whose initializer raises")


class _Gate:
    def __init__(self) -> None:
        self.finished = 0

    def _description(self) -> str:
        return "a free worker"


class _Workers:
    def __init__(self) -> None:
        self.made = 0
        self.idle: list[Any] = []


class ThreadPoolExecutor(Executor):
    def __init__(
        self, max_workers: int | None = None, thread_name_prefix: str = "", initializer: Any = None, initargs: Any = ()
    ) -> None:
        global _pools_made
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._has_default_size = max_workers is None
        self._max_workers = _MOST_BY_DEFAULT if max_workers is None else max_workers
        self._thread_name_prefix = thread_name_prefix
        if not thread_name_prefix:
            self._thread_name_prefix = f"ThreadPoolExecutor-{_pools_made}"
            _pools_made += 1
        self._initializer, self._initargs = initializer, initargs
        self._shutdown = False
        self._tasks: list[_Task] = []
        self._gate, self._workers = _Gate(), _Workers()

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future:
        use(self, "ThreadPoolExecutor.submit")
        if self._shutdown:
            raise RuntimeError("cannot schedule new futures after shutdown")
        if own() is not None and main_thread()._life.is_over:
            raise RuntimeError("cannot schedule new futures after interpreter shutdown")
        if self._has_default_size and len(self._tasks) == _FEWEST_BY_DEFAULT:
            note("assumption", "a pool of the default size has workers enough for the tasks that wait for each other")
        note_workers()
        task = _Task(self, fn, args, kwargs)
        self._tasks.append(task)
        task.start(f"{self._thread_name_prefix} task {task.number + 1}")
        return task.future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        use(self, "ThreadPoolExecutor.shutdown")
        self._shutdown = True
        tasks = self._tasks.copy()
        for task in tasks if cancel_futures else ():
            task.future.cancel()
        for task in tasks if wait else ():
            if task is own():
                raise RuntimeError("cannot join current thread")
            observe(task, "in ThreadPoolExecutor.shutdown", is_over)
