"""Gives an object a past: up to `--max-calls` calls of its public methods, before the call under test."""

from collections.abc import Callable
from typing import Any

from _prim import (
    assume,
    draw_int,
    each,
    get_slot,
    host,
    is_instance,
    leave_out_cuts,
    note,
    type_of,
)

from .calls import Call
from .instances import note_misfit
from .members import Node
from .registry import is_users
from .relevance import earlier_calls
from .rendering import is_unknown_input
from .signatures import constructor_parameters
from .spelling import is_spelled, name_object, tell_call
from .targets import Method

# fmt: off
_CONTAINERS = (
    "list", "dict", "set", "bytearray", "deque", "UserDict", "UserList", "MutableMapping", "MutableSequence",
    "MutableSet",
)
# fmt: on
_LONGEST_LOOP = 16
"""An earlier call that needs a greater bound than this is left out, or it would keep every method undecided."""

observers: list[Any] = []
"""Each is told of an earlier call before it is made."""


class History:
    """The earlier calls of all the inputs of one call. A run that spells its inputs keeps their source in `steps`."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.expressions: dict[str, str] = {}
        """For each input that has a past, one expression that gives it."""

    def add(self, value: Any, name: str, users: Callable[[], list[Node] | None]) -> None:
        """`users` finds the functions that get the object, or gives `None` when all of its state matters."""
        each(lambda one: self._add(one, name, users), value)

    def _add(self, value: Any, name: str, users: Callable[[], list[Node] | None]) -> None:
        if is_unknown_input(value) or type_of(value).__module__ == "builtins" or is_instance(value, type):
            return
        cls = type_of(value)
        inherited = [base for base in cls.__mro__[1:] if base.__name__ in _CONTAINERS and not is_users(base)]
        if inherited and constructor_parameters(cls) is not None:
            note("assumption", f"`{name}` has had no calls of what it inherits from {inherited[0].__name__}")
        methods = earlier_calls(value, name, users)
        if not methods:
            return
        most, listed = host.most_calls(), ", ".join([".".join(method).removesuffix(".") for method in methods])
        if most == 0:
            note("assumption", f"`{name}` is as its constructor leaves it")
            return
        calls = "1 call that returns" if most == 1 else f"{most} calls that return"
        note("assumption", f"`{name}` is what its constructor and up to {calls} leave, of: {listed}")
        first = len(self.steps)
        for count in range(most):
            choice = draw_int(0, len(methods))
            if choice == 0:
                break
            if count == 0 and is_spelled():
                self.steps.append(name_object(value, cls.__name__ if name == "self" else name))
            for index, (attribute, accessor) in enumerate(methods):
                if choice == index + 1:
                    self._call(value, attribute, accessor)
        if len(self.steps) > first:
            self.expressions[name] = f"({', '.join(self.steps[first:])})[0]"

    def _call(self, value: Any, attribute: str, accessor: str) -> None:
        def make() -> None:
            call = Call.on(Method(type_of(value), attribute, accessor, get_slot(value, ".variables", None)), value)
            if is_spelled():
                self.steps.append(call.driven())
                # A check that no handler sees, such as --overflow-check, may end the run in this call.
                tell_call(f"({', '.join(self.steps)})")
            followers = [observer(call) for observer in observers]
            try:
                call.run()
            except BaseException as error:
                note_misfit(error)
                assume(False)  # The assumption says so. The method's own job reports its failures.
            for follow in followers:
                follow()

        lead = f"an earlier call of {attribute} is left out where it cannot be followed: "
        leave_out_cuts(make, lead, min(_LONGEST_LOOP, host.last_unwind()))
