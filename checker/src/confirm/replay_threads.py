"""Forces a schedule on CPython's own threads, for `replay.py`.

One thread runs at a time. Only locks, joins, sleeps and the selector are replaced, so that a wait is seen. Conditions,
queues, pools and event loops are the library's own, on a clock that moves when a timeout expires.
"""

import _thread
import asyncio
import concurrent.futures.thread as pools
import dis
import functools
import math
import os
import queue
import selectors
import sys
import threading
import time
from collections.abc import Callable
from concurrent import futures
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, NoReturn

TOOL = 3
SLICE = 1000
"""The steps after which a thread gives way, once the schedule has ended."""
MOST_SLICES = 20
KINDS = {
    "load": "LOAD_GLOBAL LOAD_DEREF LOAD_NAME",
    "store": "STORE_GLOBAL STORE_DEREF STORE_NAME",
    "get": "LOAD_ATTR LOAD_SUPER_ATTR",
    "set": "STORE_ATTR",
    "subscript": "BINARY_SUBSCR BINARY_SLICE",
    "assign": "STORE_SUBSCR STORE_SLICE",
    "call": "CALL CALL_KW CALL_FUNCTION_EX",
    "return": "RETURN_VALUE RETURN_CONST",
    "next": "FOR_ITER",
}
"""The opcodes for each kind of stop in `symex/src/threads/record.rs`."""
LIBRARY = ("threading", "queue", "logging", "concurrent", "asyncio")
RELAYS = ("__enter__", "__exit__", "notify_all", "notifyAll", "isSet", "wait_for", "put_nowait", "get_nowait")
"""The library's methods that only pass a call on."""
CLIENTS = ("Barrier.", "Timer.", "Thread.run", "_WorkItem.", "Executor.", "Future._invoke_callbacks", "Handle._run")
"""Its functions whose operations the models make too, or that call whatever the program gave them."""

type Thing = tuple[str, str, str, int]
"""A kind of step, its name, its file and its line."""


class Deadlock(BaseException):
    pass


class Runner:
    """A real thread."""

    def __init__(self, is_daemon: bool) -> None:
        self.is_daemon = is_daemon
        self.is_over = False
        self.number: int | None = None
        """Its place among the schedule's threads. It has none in work that no turn shows, as between two tasks."""
        self.is_ready: Callable[[], object] = lambda: True
        self.deadline: float | None = None
        self.gate = _thread.allocate_lock()
        self.gate.acquire()


class Scheduler:
    def __init__(self, turns: list[dict[str, Any]], expects_deadlock: bool, conclude: Callable[..., NoReturn]) -> None:
        self.turns, self.expects_deadlock, self.conclude = turns[::-1], expects_deadlock, conclude
        self.current = Runner(False)
        self.current.number = 0
        self.runners = [self.current]
        self.started = 1
        self.now = 0.0
        self.doubt: str | None = None
        """Why a run that does not fail would refute nothing."""
        self.count = 0
        """How often this turn has come to the thing at which it stops."""
        self.is_due = False
        """Whether it stops at the program's next instruction."""
        self.steps = 0

    def clock(self) -> float:
        """No two readings are equal, so timers that are due together keep their order."""
        self.now = max(self.now + 1e-13, math.nextafter(self.now, math.inf))
        return self.now

    def next_number(self) -> int:
        self.started += 1
        return self.started - 1

    def has_turn(self) -> bool:
        return self.started > 1 and bool(self.turns) and self.turns[-1]["thread"] == self.current.number

    def is_last_of_turn(self, thing: Thing) -> bool:
        if not self.has_turn() or thing != self.turns[-1]["thing"]:
            return False
        self.count += 1
        return bool(self.count == self.turns[-1]["count"])

    def come_to(self, thing: Thing) -> None:
        if self.is_last_of_turn(thing):
            self.is_due = self.turns[-1]["is_after"]
            if not self.is_due:
                self.end_turn(True)
                self.give_way()

    def step(self) -> None:
        """Come before each instruction of the program's."""
        if self.is_due and self.has_turn():
            self.end_turn(True)
            self.give_way()
        elif len(self.turns) <= 1 and self.started > 1:
            self.count_steps(1)
            if self.steps % SLICE == 0 and (self.expects_deadlock or not self.turns):
                self.turns.clear()
                self.runners.append(self.runners.pop(self.runners.index(self.current)))
                self.give_way()

    def count_steps(self, count: int) -> None:
        self.steps += count
        if self.expects_deadlock and self.steps > SLICE * MOST_SLICES:
            self.conclude(None, "it keeps polling")

    def end_turn(self, is_as_planned: bool) -> None:
        turn = self.turns.pop()
        if not is_as_planned and turn["end"] != "failed":
            self.doubt = self.doubt or f"{turn['name']} did not stop where the schedule has it stop"
        self.count = 0
        self.is_due = bool(self.turns) and self.turns[-1]["is_after"] and self.turns[-1]["count"] == 0

    def wait(self, is_ready: Callable[[], object], timeout: float | None) -> bool:
        if is_ready() or (timeout is not None and timeout <= 0):
            return bool(is_ready())
        me = self.current
        me.is_ready, me.deadline = is_ready, None if timeout is None else self.now + timeout
        label = operation_around(sys._getframe())
        if label is not None and self.is_last_of_turn(("operation", "in " + label, "", 0)):
            self.end_turn(True)
        self.give_way()
        if not is_ready() and me.deadline is not None:
            self.now = max(self.now, me.deadline)
        me.is_ready, me.deadline = lambda: True, None
        return bool(is_ready())

    def give_way(self) -> None:
        me = self.current
        self.current = chosen = self.by_schedule() or self.by_default()
        if chosen is not me:
            chosen.gate.release()
            if not me.is_over:
                me.gate.acquire()

    def by_schedule(self) -> Runner | None:
        while self.turns:
            live = [runner for runner in self.runners if not runner.is_over]
            wanted = [runner for runner in live if runner.number == self.turns[-1]["thread"]]
            for runner in wanted + [runner for runner in live if runner.number is None]:
                if runner.is_ready():
                    return runner
            if wanted and wanted[0].deadline is not None:
                return wanted[0]
            self.end_turn(self.turns[-1]["end"] in ("blocked", "finished"))
        return None

    def by_default(self) -> Runner:
        live = [runner for runner in self.runners if not runner.is_over]
        if all(runner.is_daemon for runner in live):
            self.conclude(None, self.doubt)
        for runner in live:
            if runner.is_ready():
                return runner
        timed = [runner for runner in live if runner.deadline is not None]
        if not timed:
            self.conclude(Deadlock(), self.doubt)
        self.count_steps(SLICE)
        return min(timed, key=lambda runner: runner.deadline or 0.0)

    def perform(self, number: int, work: Callable[[], object]) -> None:
        """Do the work of one of the schedule's threads, in its turns."""
        self.current.number = number
        self.give_way()
        try:
            work()
        except BaseException as error:
            if type(error) is not SystemExit:
                self.conclude(error, self.doubt)
        self.come_to(("operation", "end", "", 0))

    def leave(self) -> None:
        if self.has_turn():
            self.end_turn(self.turns[-1]["end"] == "finished")
        self.current.number = None

    def finish(self) -> NoReturn:
        """End the main thread, and let the others go on."""
        self.come_to(("operation", "end", "", 0))
        for function in reversed(vars(threading)["_threading_atexits"]):
            function()
        me = self.current
        self.leave()
        me.is_over = True
        self.give_way()
        while True:
            me.gate.acquire()


scheduler: Scheduler
runners: dict[int, tuple[threading.Thread, Runner]] = {}
"""By the `id` of the thread, whose class may have its own equality."""
operations: dict[CodeType, str] = {}
"""The functions at whose calls a thread may stop, with the labels that the models give them."""


class Lock:
    def __init__(self) -> None:
        self._owner: Runner | None = None
        self._count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        _thread.allocate_lock().acquire(blocking, timeout)  # It checks the arguments.
        return self._take(0 if not blocking else None if timeout == -1 else timeout)

    def _take(self, timeout: float | None) -> bool:
        me, is_reentrant = scheduler.current, isinstance(self, RLock)
        if not scheduler.wait(lambda: self._owner is None or (is_reentrant and self._owner is me), timeout):
            return False
        self._owner, self._count = me, self._count + 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("release unlocked lock")
        self._count -= 1
        if self._count == 0:
            self._owner = None

    def locked(self) -> bool:
        return self._owner is not None

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _is_owned(self) -> bool:
        return self._owner is not None

    def _release_save(self) -> int:
        count, self._count, self._owner = self._count, 0, None
        return count

    def _acquire_restore(self, count: int) -> None:
        if is_modelled_call(sys._getframe(1)):
            scheduler.come_to(("operation", "after Condition.wait", "", 0))
        self._take(None)
        self._count = count

    __enter__ = acquire
    _at_fork_reinit = __init__


class RLock(Lock):
    def _is_owned(self) -> bool:
        return self._owner is scheduler.current


def is_library(frame: FrameType) -> bool:
    return frame.f_globals is globals() or str(frame.f_globals.get("__name__")).partition(".")[0] in LIBRARY


def is_modelled_call(frame: FrameType) -> bool:
    """Tell an operation that the program asks for from one that is a part of another."""
    caller = frame.f_back
    while caller is not None and is_library(caller) and caller.f_code.co_name in RELAYS:
        caller = caller.f_back
    return caller is None or not is_library(caller) or caller.f_code.co_qualname.startswith(CLIENTS)


def operation_around(frame: FrameType | None) -> str | None:
    while frame is not None and not (frame.f_code in operations and is_modelled_call(frame)):
        frame = frame.f_back
    return frame and operations[frame.f_code]


def on_start(code: CodeType, _offset: int) -> None:
    label = operations[code]
    if label == "as_completed":
        scheduler.doubt = scheduler.doubt or "as_completed takes its order from a set"
    if label in ("sleep", "select", "call_soon_threadsafe") or is_modelled_call(sys._getframe(1)):
        scheduler.come_to(("operation", label, "", 0))


@functools.cache
def things_of(code: CodeType, file: str) -> dict[int, list[Thing]]:
    kinds = {opcode: kind for kind, opcodes in KINDS.items() for opcode in opcodes.split()}
    steps, things = list(dis.get_instructions(code)), {}
    for index, step in enumerate(steps):
        kind, positions = kinds.get(step.opname), step.positions
        # The call that leaves a `with` stands on the line of the statement.
        is_exit = step.opname == "CALL" and step.arg == 2 and all(it.argval is None for it in steps[index - 3 : index])
        if kind is not None and positions is not None and not is_exit:
            name = step.argval if kind in ("load", "store", "get", "set") else ""
            line = 0 if kind in ("return", "next") else positions.end_lineno or 0
            # That opcode also stands for the call of `super`.
            before = [("call", "", file, line)] if step.opname == "LOAD_SUPER_ATTR" else []
            things[step.offset] = [*before, (kind, name, file, line)]
    return things


def watch(files: set[str]) -> None:
    real_path = functools.cache(os.path.realpath)

    def on_instruction(code: CodeType, offset: int) -> object:
        file = real_path(code.co_filename)
        if file not in files:
            return sys.monitoring.DISABLE
        scheduler.step()
        for thing in things_of(code, file).get(offset, ()):
            scheduler.come_to(thing)
        return None

    events = sys.monitoring.events
    sys.monitoring.use_tool_id(TOOL, "verify")
    sys.monitoring.register_callback(TOOL, events.PY_START, on_start)
    sys.monitoring.register_callback(TOOL, events.INSTRUCTION, on_instruction)
    for code in operations:
        sys.monitoring.set_local_events(TOOL, code, events.PY_START)
    sys.monitoring.set_events(TOOL, events.INSTRUCTION)


def replace_threads() -> None:
    cls: Any = threading.Thread
    real = SimpleNamespace(**vars(cls))

    def start(self: Any) -> None:
        if id(self) not in runners and self._initialized:
            runner = Runner(self.daemon)
            runners[id(self)] = self, runner
            scheduler.runners.append(runner)
            if is_modelled_call(sys._getframe()):
                self.run = functools.partial(run, self, scheduler.next_number(), self.run)
        real.start(self)

    def run(self: Any, number: int, work: Callable[[], object]) -> None:
        del self.run
        scheduler.perform(number, work)

    def bootstrap(self: Any) -> None:
        runner = runners[id(self)][1]
        runner.gate.acquire()
        real._bootstrap_inner(self)
        scheduler.leave()
        runner.is_over = True
        scheduler.give_way()

    def join(self: Any, timeout: float | None = None) -> None:
        runner = runners.get(id(self), (self, scheduler.current))[1]
        if runner is scheduler.current:
            real.join(self, timeout)  # It raises.
        scheduler.wait(lambda: runner.is_over, timeout)

    def is_alive(self: Any) -> bool:
        return id(self) in runners and not runners[id(self)][1].is_over

    runners[id(threading.main_thread())] = threading.main_thread(), scheduler.current
    cls.start, cls._bootstrap_inner, cls.join, cls.is_alive = start, bootstrap, join, is_alive


def replace_tasks() -> None:
    """Make each task of a pool one of the schedule's threads, whichever worker takes it."""
    cls: Any = vars(pools)["_WorkItem"]
    real_init, real_run = vars(cls)["__init__"], cls.run

    def prepare(self: Any, *arguments: Any) -> None:
        real_init(self, *arguments)
        self.number = scheduler.next_number()
        scheduler.doubt = scheduler.doubt or "a pool chooses its own workers"

    def run(self: Any) -> None:
        scheduler.perform(self.number, lambda: real_run(self))
        scheduler.leave()
        scheduler.give_way()

    cls.__init__, cls.run = prepare, run


def replace_waits() -> None:
    selector: Any = selectors.DefaultSelector
    real_select, real_sleep = selector.select, time.sleep

    def select(self: Any, timeout: float | None = None) -> Any:
        scheduler.wait(lambda: real_select(self, 0), timeout)
        return real_select(self, 0)

    def sleep(seconds: float) -> None:
        real_sleep(seconds)  # `replay.py` passes on only zero, and what is refused.
        scheduler.wait(lambda: False, 1e-9)

    selector.select = select
    vars(time).update(sleep=sleep)
    clocks = SimpleNamespace(**vars(time) | {"monotonic": scheduler.clock})
    vars(threading).update(Lock=Lock, _allocate_lock=Lock, _CRLock=RLock, _time=scheduler.clock)
    vars(queue).update(SimpleQueue=vars(queue)["_PySimpleQueue"], time=scheduler.clock)
    for module in ("concurrent.futures._base", "asyncio.base_events"):
        vars(sys.modules[module]).update(time=clocks)
    vars(pools).update(_global_shutdown_lock=Lock())


def list_operations() -> None:
    owners: list[tuple[Any, str, str]] = [
        (Lock, "", "acquire release locked"),
        (threading, "", "enumerate"),
        (threading.Thread, "Thread.", "start join is_alive"),
        (threading.Condition, "Condition.", "wait notify"),
        (threading.Semaphore, "Semaphore.", "acquire release"),
        (threading.BoundedSemaphore, "Semaphore.", "release"),
        (threading.Event, "Event.", "is_set set clear wait"),
        (queue.Queue, "Queue.", "qsize empty full put get task_done join shutdown"),
        (queue.SimpleQueue, "Queue.", "qsize empty put get"),
        (futures, "", "wait as_completed"),
        (futures.Future, "Future.", "cancel cancelled running done add_done_callback result exception"),
        (futures.Future, "Future.", "set_running_or_notify_cancel set_result set_exception"),
        (futures.ThreadPoolExecutor, "ThreadPoolExecutor.", "submit shutdown"),
        (asyncio, "", "as_completed"),
        (asyncio.BaseEventLoop, "", "call_soon_threadsafe close"),
        (selectors.DefaultSelector, "", "select"),
        (time, "", "sleep"),
    ]
    for owner, prefix, names in owners:
        operations.update({getattr(owner, name).__code__: prefix + name for name in names.split()})
    operations[threading.active_count.__code__] = "enumerate"


def install(request: dict[str, Any], conclude: Callable[..., NoReturn]) -> Scheduler:
    """`conclude` takes the exception that ended the run, if any, and a reason why that may refute nothing."""
    global scheduler
    # Such a turn only finds that its task has no worker yet.
    turns = [turn for turn in request["turns"] if (turn["kind"], turn["subject"]) != ("operation", "begin")]
    for turn in turns:
        turn["file"] = turn["file"] and os.path.realpath(turn["file"])
        turn["thing"] = turn["kind"], turn["subject"], turn["file"], turn["line"]
    scheduler = Scheduler(turns, request["exception"] == "Deadlock", conclude)
    replace_threads()
    replace_tasks()
    replace_waits()
    list_operations()
    watch({os.path.realpath(request["file"]), *(turn["file"] for turn in turns)} if turns else set())
    return scheduler
