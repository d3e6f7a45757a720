"""The switches of the garbage collector, which change nothing that a supported program can see."""

import _prim

_enabled = True


def enable() -> None:
    global _enabled
    _enabled = True


def disable() -> None:
    global _enabled
    _enabled = False


def isenabled() -> bool:
    return _enabled


def collect(generation: int = 2) -> int:
    if not 0 <= generation <= 2:
        raise ValueError("invalid generation")
    return _prim.havoc_int(0, None) if _prim.is_symbolic_run() else 0
