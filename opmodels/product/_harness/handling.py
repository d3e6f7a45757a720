"""Tells a planning run of each `TypeError` that the code handles. A function that refuses a guess so still returns."""

from typing import Any

from _prim import guarded_callers, host, is_subclass, set_own_attribute, type_of

from .callbacks import handled_classes


def watch_type_errors() -> None:
    set_own_attribute(TypeError, "__init__", _initialize)


def _initialize(self: BaseException, /, *arguments: Any, **keywords: Any) -> None:
    BaseException.__init__(self, *arguments, **keywords)
    callers = guarded_callers()
    if callers and any([is_subclass(type_of(self), cls) for cls in handled_classes()]):
        host.tell_handled_misfit(*callers[0][1:])
