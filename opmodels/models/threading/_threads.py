"""Thread objects."""

from typing import Any

from _prim import instance_dict, note, unsupported
from _prim.threads import are_running, insist, matters, observe, own, publish, quietly, use

from .. import atexit
from ._locks import patience
from ._scheduling import Strand, before_calling, stuck, wait
from ._signals import Event

_LIVES = "whether a thread is alive"
"""Unless the program can tell, the start and the end of a thread need no point."""
_FIRST_IDENT = 0x7F00_0000_0000


class _Life:
    """The part of a thread that other threads wait for."""

    def __init__(self, thread: Any, number: int) -> None:
        self.thread = thread
        self.ident = _FIRST_IDENT + number
        self.is_over = False

    def _description(self) -> str:
        return f"{self.thread._name} to end"


class _Census:
    def __init__(self) -> None:
        self.named = 0
        self.lives: list[_Life] = []
        self.has_workers = False


_census = _Census()


def _is_over(life: _Life) -> bool:
    return life.is_over


def begin_life(thread: Any) -> None:
    def add() -> _Life:
        _census.lives.append(_Life(thread, len(_census.lives)))
        return _census.lives[-1]

    # The order shows only in `enumerate`, which then has points, and in numbers that nothing may depend on.
    thread._life = quietly(add)


def note_workers() -> None:
    quietly(setattr, _census, "has_workers", True)


def end_thread(thread: Any) -> None:
    life = thread._life
    if matters(_LIVES):
        use(_census, "end")
    publish(life)
    life.is_over = True


class Thread:
    __module__ = "threading"
    _initialized = False
    _life: Any = None

    def __init__(
        self,
        group: None = None,
        target: Any = None,
        name: object = None,
        args: Any = (),
        kwargs: Any = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        assert group is None, "group argument must be None for now"
        if not name:
            _census.named += 1
            name = f"Thread-{_census.named}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        self._name = str(name)
        self._daemonic = (own() is not None and own().is_daemon) if daemon is None else daemon
        self._target = target
        self._args = args
        self._kwargs = {} if kwargs is None else kwargs
        self._initialized = True

    def start(self) -> None:
        if not self._initialized:
            raise RuntimeError("thread.__init__() not called")
        if any([name in instance_dict(self) for name in ("_started", "_handle", "_ident")]):
            unsupported("a thread whose class has replaced one of Thread's own attributes")
        if matters(_LIVES):
            use(_census, "Thread.start")
        if self._life is not None:
            raise RuntimeError("threads can only be started once")
        begin_life(self)
        strand = Strand(lambda: _run(self), self, bool(self._daemonic))
        strand.start(self._name)

    def run(self) -> None:
        try:
            if self._target is not None:
                self._target(*self._args, **self._kwargs)
        finally:
            # A deletion would race with every use of the object, and no other thread reads these.
            quietly(_forget_target, self)

    def join(self, timeout: float | None = None) -> None:
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")
        life = self._life
        if life is None:
            raise RuntimeError("cannot join thread before it is started")
        if self is (_main if own() is None else own().thread):
            raise RuntimeError("cannot join current thread")
        if timeout is None:
            observe(life, "Thread.join", _is_over)
            if not life.is_over:
                stuck(life)
        else:
            insist(_LIVES)
            wait(_census, "Thread.join", lambda _: life.is_over, patience(True, max(timeout, 0)))

    def is_alive(self) -> bool:
        assert self._initialized, "Thread.__init__() not called"
        life = self._life
        if life is None:
            return False
        insist(_LIVES)
        use(_census, "Thread.is_alive")
        return not life.is_over

    @property
    def name(self) -> str:
        assert self._initialized, "Thread.__init__() not called"
        return self._name

    @name.setter
    def name(self, name: object) -> None:
        assert self._initialized, "Thread.__init__() not called"
        self._name = str(name)

    @property
    def daemon(self) -> bool:
        assert self._initialized, "Thread.__init__() not called"
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")
        if self._life is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    @property
    def ident(self) -> int | None:
        assert self._initialized, "Thread.__init__() not called"
        if self._life is None:
            return None
        note("assumption", "nothing depends on the numbers that identify threads")
        ident: int = self._life.ident
        return ident

    native_id = ident

    def getName(self) -> str:
        return self.name

    def setName(self, name: object) -> None:
        self.name = name

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic

    def __repr__(self) -> str:
        unsupported("the repr of a thread")


def _forget_target(thread: Thread) -> None:
    del thread._target, thread._args, thread._kwargs


def _run(thread: Thread) -> None:
    try:
        thread.run()
    except SystemExit as error:
        if type(error) is not SystemExit:
            unsupported("a subclass of SystemExit that ends a thread")
    end_thread(thread)


class Timer(Thread):
    __module__ = "threading"

    def __init__(self, interval: float, function: Any, args: Any = None, kwargs: Any = None) -> None:
        Thread.__init__(self)
        self.interval = interval
        self.function = function
        self.args = [] if args is None else args
        self.kwargs = {} if kwargs is None else kwargs
        self.finished = Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        self.finished.wait(self.interval)
        if not self.finished.is_set():
            before_calling(self.function)
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    __module__ = "threading"


_main = _MainThread(name="MainThread", daemon=False)
begin_life(_main)


def current_thread() -> Any:
    return _main if own() is None else own().worker()


def main_thread() -> Thread:
    return _main


def get_ident() -> Any:
    return current_thread().ident


get_native_id = get_ident


def enumerate() -> list[Thread]:
    if are_running():
        insist(_LIVES)
        use(_census, "enumerate")
    # Every start and end is now an operation on the census.
    if quietly(getattr, _census, "has_workers"):
        unsupported("listing the threads of a pool")
    return [life.thread for life in _census.lives if life.thread is _main or not life.is_over]


def active_count() -> int:
    return len(enumerate())


def _register_atexit(function: Any, /, *arguments: object, **keywords: object) -> None:
    atexit.register(function, *arguments, **keywords)
