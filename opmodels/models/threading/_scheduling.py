"""What the engine calls to run threads, and the waiting on which every lock and queue stands."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import MISSING, blocked, fail, host
from _prim.threads import are_running, give, insist, own, quietly, spawn, use

from ...product._harness.draws import IS_LIVE
from .. import time
from ._threads import end_thread, main_thread

WORKERS = "which worker of a pool runs a task"


class Deadlock(BaseException):
    __module__ = "builtins"


class DataRace(BaseException):
    __module__ = "builtins"


class Strand:
    """What the engine runs as a thread: a `Thread`, or one task of a pool."""

    def __init__(self, work: Callable[[], object], thread: Any, is_daemon: bool) -> None:
        self.work = work
        self.thread = thread
        """`None` in a task whose worker makes no difference."""
        self.is_daemon = is_daemon
        self.is_over = False
        self.locks_owned = 0
        self.storage: dict[str, Any] = {}

    def start(self, name: str) -> None:
        spawn(self, name, self.is_daemon, IS_LIVE)

    def worker(self) -> Any:
        if self.thread is None:
            insist(WORKERS)
        return self.thread

    def kept(self, key: str, make: Callable[[], Any]) -> Any:
        """Return what a model keeps for each thread. Call `worker` before changing it."""
        if key not in self.storage:
            self.storage[key] = make()
        return self.storage[key]


at_exit: list[Callable[[], None]] = []


def bootstrap(strand: Strand) -> None:
    try:
        strand.work()
    except BaseException as error:
        fail(error)


def end_main() -> None:
    # The list only grows, and its order does not matter.
    for check in quietly(at_exit.copy):
        check()
    end_thread(main_thread())


def is_over(strand: Strand) -> bool:
    return strand.is_over


def wait(subject: Any, label: str, is_ready: Callable[[Any], Any], timeout: float | None) -> bool:
    """Pass a point, wait until `subject` is ready or the time is up, and tell which."""
    if timeout is None:
        use(subject, label, is_ready)
        if not is_ready(subject):
            stuck(subject)
        return True
    if timeout > 0:
        time._wait(timeout, lambda: use(subject, label, is_ready, timeout) or not is_ready(subject))  # type: ignore[func-returns-value]
    else:
        use(subject, label)
    return bool(is_ready(subject))


def before_calling(function: Any) -> None:
    """Let threads switch between an operation and a call. The program's functions have their own points."""
    if type(getattr(function, "__func__", function)) is not type(before_calling):
        use(object(), "before a call")


class _Imports:
    def __init__(self) -> None:
        self._holder: Any = MISSING

    def _description(self) -> str:
        return "an import"


_imports = _Imports()


def importing(action: Callable[[], Any]) -> Any:
    """CPython has a lock for each module. This is one for all."""
    me = own()
    use(_imports, "import", lambda it: it._holder is MISSING or it._holder is me)
    outer, _imports._holder = _imports._holder, me
    try:
        return action()
    finally:
        give(_imports, "import")
        _imports._holder = outer


def awaited(subject: Any) -> tuple[str, Any]:
    """Word what a thread waits for, and give the strand that holds it, if one does."""
    return subject._description(), getattr(subject, "_holder", MISSING)


def stuck(subject: Any) -> NoReturn:
    """End a wait in the only thread that there is."""
    if are_running():
        blocked("a wait inside a function that the scheduler calls")
    what, holder = awaited(subject)
    if holder is own():
        fail(Deadlock(f"MainThread waits for {what}, which it holds itself"))
    deadlock(f"MainThread waits for {what}, and there is no other thread", True)


def deadlock(message: str, may_be_helped: bool) -> NoReturn:
    # A scan calls one function of a program, whose other parts may be what ends the wait.
    if may_be_helped and host.excuses_exceptions():
        blocked("a wait that only another part of the program could end")
    if IS_LIVE:
        blocked("a deadlock: " + message)
    fail(Deadlock(message))


def data_race(message: str) -> NoReturn:
    fail(DataRace(message))
