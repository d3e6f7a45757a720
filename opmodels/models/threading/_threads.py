"""Thread objects, and data that belongs to one thread."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import generic_delete, generic_get, generic_set, note, set_attribute, unsupported

from .. import atexit
from ._locks import Event

_FIRST_IDENT = 0x7F00_0000_0000

_made = 0


class Thread:
    __module__ = "threading"
    _ident: int | None = None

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
        global _made
        assert group is None, "group argument must be None for now"
        if not name:
            _made += 1
            name = f"Thread-{_made}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        self.name = str(name)
        self.daemon = False if daemon is None else daemon
        self._target = target
        self._args = args
        self._kwargs = {} if kwargs is None else kwargs

    def start(self) -> NoReturn:
        unsupported("starting a thread")

    def run(self) -> None:
        try:
            if self._target is not None:
                self._target(*self._args, **self._kwargs)
        finally:
            del self._target, self._args, self._kwargs

    def join(self, timeout: float | None = None) -> None:
        if self._ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if self is not current_thread():
            unsupported("joining a thread")
        raise RuntimeError("cannot join current thread")

    def is_alive(self) -> bool:
        return self._ident is not None

    @property
    def ident(self) -> int | None:
        if self._ident is not None:
            note("assumption", "nothing depends on the numbers that identify threads")
        return self._ident

    native_id = ident

    def getName(self) -> str:
        return self.name

    def setName(self, name: object) -> None:
        self.name = str(name)

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic

    def __repr__(self) -> str:
        unsupported("the repr of a thread")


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
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    __module__ = "threading"


_main = _MainThread(name="MainThread")
_main._ident = _FIRST_IDENT
_current: Thread = _main


def current_thread() -> Thread:
    return _current


def main_thread() -> Thread:
    return _main


def get_ident() -> Any:
    return _current.ident


get_native_id = get_ident


def enumerate() -> list[Thread]:
    if _has_workers:
        unsupported("listing the threads of a pool")
    return [_main]


def active_count() -> int:
    return len(enumerate())


def _register_atexit(function: Any, /, *arguments: object, **keywords: object) -> None:
    atexit.register(function, *arguments, **keywords)


class local:
    __module__ = "_thread"

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("cannot pickle '_thread._local' object")


_has_workers = False


def run_in_worker[T](function: Callable[[], T], name: str) -> T:
    """Call `function` as a thread of a pool would, while the caller waits."""
    global _current, _has_workers
    if not _has_workers:
        _has_workers = True
        for hook, generic in (("getattribute", generic_get), ("setattr", generic_set), ("delattr", generic_delete)):
            set_attribute(local, f"__{hook}__", _in_main_thread(generic))
    caller, _current = _current, Thread(name=name)
    _current._ident = _FIRST_IDENT + 1
    try:
        return function()
    finally:
        _current = caller


def _in_main_thread(generic: Any) -> Any:
    def hook(self: local, *arguments: Any) -> Any:
        if _current is not _main:
            unsupported("thread-local data in a thread of a pool, which earlier work may have left there")
        return generic(self, *arguments)

    return hook
