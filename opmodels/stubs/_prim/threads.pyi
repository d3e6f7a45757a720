"""Threads. They switch only at *points*, and a model runs from one point to the next with no switch.

Until a thread has been started, the operations do nothing. So after each, a model tests what it has waited for. An
operation also orders what the model then does after every earlier operation on the same object. Its `label` names the
function of CPython's that it stands for, at whose call `--replay` stops the thread. One that starts with `in` stands
for a wait inside that function. `is_ready` takes the object, and must change nothing.
"""

from collections.abc import Callable
from typing import Any

def spawn(own: object, name: str, is_daemon: bool, is_live: bool, /) -> None:
    """Start a thread, which will call `threading._scheduling.bootstrap(own)`."""

def are_running() -> bool:
    """Tell whether the run has started a thread."""

def own() -> Any:
    """Return what the current thread was started with, or `None` in the main thread."""

def use(
    subject: object, label: str, is_ready: Callable[[Any], object] | None = None, timeout: float | None = None, /
) -> None:
    """Pass a point, once the subject is ready. With a timeout, the thread may go on at any time."""

def give(subject: object, label: str, /) -> None:
    """Pass a point before a change that may let a waiting thread go on."""

def observe(subject: object, label: str, is_ready: Callable[[Any], object], /) -> None:
    """Wait for something that stays true once it is. What the model then reads must stay as it is too."""

def publish(subject: object, /) -> None:
    """Order the next operation on the subject after this thread's work, with no point. Only `observe` may tell."""

def quietly[T](function: Callable[..., T], /, *arguments: object) -> T:
    """Make a call that has no points, and whose accesses race with nothing. Justify each use."""

def matters(topic: str, /) -> bool:
    """Tell whether some run has insisted on a topic, so that the models must spend points on it."""

def insist(topic: str, /) -> None:
    """Say that the program depends on a topic. Unless that was known, the search of schedules starts again."""
