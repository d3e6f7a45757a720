"""Reaches a nested function through a call of the function that returns it."""

from collections.abc import Callable
from typing import Any

from _prim import assume, each, function_info, host, is_concrete, is_symbolic_run, may, note, unsupported

from .._import import is_placeholder
from .instances import note_misfit
from .rendering import is_unknown_input
from .signatures import is_function, parameters_of
from .spelling import is_spelled
from .targets import LOCALS, Target, load_target


class Closure(Target):
    """One function that `maker` has returned. `path` is the source of that call."""

    def __init__(self, maker: Target, name: str, function: Any, path: str) -> None:
        self.module, self.names = maker.module, maker.names
        self.name, self.path = name, path
        self.attribute, self.accessor = name.rpartition(".")[2], ""
        self.callee = self.function = function
        self.parameters = parameters_of(function)
        self._apply_overrides()


def with_each(name: str, use: Callable[[Target], None]) -> None:
    """Call `use` with the target that a name means. Its maker gives a closure anew on each of its inputs."""
    outer = name.rpartition(LOCALS)[0]
    if outer:
        with_each(outer, lambda maker: _use_results(maker, name, use))
    else:
        use(load_target(host.file(), name))


def _use_results(maker: Target, name: str, use: Callable[[Target], None]) -> None:
    note("assumption", f"`{name.rpartition('.')[2]}` is as `{maker.name}` returns it, and has not been called before")
    call = maker.any_call()
    call.announce()
    path = call.source() if is_spelled() else ""
    try:
        result = call.run()
    except Exception as error:
        note_misfit(error)
        result = None
    is_made = each(lambda one: _is_named(one, name, maker), result)
    if is_symbolic_run() and not (is_made if is_concrete(is_made) else may(is_made)):
        unsupported(f"`{name}`, which `{maker.name}` returns on none of its inputs")
    assume(is_made)  # The assumption says so. The maker's own job reports its failures.
    each(lambda one: use(Closure(maker, name, one, path)) if _is_named(one, name, maker) else None, result)


def _is_named(value: Any, name: str, maker: Target) -> bool:
    if is_unknown_input(value) or is_placeholder(value) or not is_function(value):
        return False
    info = function_info(value)
    return bool(info["qualname"] == name and info["globals"] is maker.names)
