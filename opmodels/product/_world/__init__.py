"""What lies outside the program, as inputs: the environment, the command line, facts about the process, and files.

Each is drawn when it is first read and then kept, so two reads agree. A counterexample shows it under a name that is a
Python expression, by which `checker/src/confirm/outside.py` sets it up again.

An import that draws cannot be shared. So an import of the user's skips such reads at first, and the driver has it make
them only for a job that uses what they give. An installed package's import never makes them, and puts off the clock.
"""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, assume, blocked, get_slot, host, note, set_slot

from .._harness.draws import IS_LIVE, any_str, shown
from .._harness.spelling import is_spelled, spell
from .._import import loading, paths
from .._import.finding import pinned

_OPENS = "each file can be opened and decoded, except where the program tests or handles that"

_facts: dict[str, Any] = {}


def is_installed_import() -> bool:
    if not loading.chain:
        return False
    module = loading.chain[-1]
    return module.origin == "library" or (len(paths.installed_roots) > 0 and module.name.partition(".")[0] in pinned)


def allow(reading: str) -> None:
    """Must come before a draw."""
    if IS_LIVE or is_installed_import():
        blocked(reading)
    put_off(reading)


def put_off(reading: str) -> None:
    if loading.chain and not host.draws_on_import():
        host.tell_deferred(reading)
        blocked(reading)


def fact(call: str, draw: Callable[[], Any]) -> Any:
    """Give the result of a call that asks about the process."""
    if call not in _facts:
        allow(call.removesuffix("()"))
        _facts[call] = shown(call, draw())
    return _facts[call]


def shown_under[T](table: str, key: str, value: T) -> T:
    return shown(f"{table}[{spell(key)}]", value) if is_spelled() else value


def any_system_text() -> str:
    """Draw what the system can hand over: bytes with no NUL, decoded so that only a stray byte is a surrogate."""
    text = any_str()
    for character in text:
        point = ord(character)
        assume((point != 0) & ((point < 0xD800) | (point > 0xDFFF) | ((point >= 0xDC80) & (point <= 0xDCFF))))
    return text


def unless_handled[E: BaseException](error: E, assumption: str = _OPENS) -> E:
    """Mark a failure of the outside that is followed only if the program handles it."""
    set_slot(error, ".is_outside", assumption)
    return error


def excuse(error: BaseException) -> None:
    """The engine calls this for an exception with that slot which ends the program."""
    if get_slot(error, ".is_outside") is not MISSING:
        note("assumption", get_slot(error, ".is_outside"))
        assume(False)  # The note says what is dropped.
