"""Gives an object a past: up to `--max-calls` calls of its public methods, before the call under test.

Only calls that can matter are made: those of methods that may change what the function reads, or what another such
method reads.
"""

from collections.abc import Callable
from typing import Any

from _prim import (
    assume,
    draw_int,
    each,
    get_slot,
    host,
    instance_dict,
    is_instance,
    leave_out_cuts,
    lookup,
    note,
    type_of,
)

from .._contracts.invariants import has_invariant
from .._import import is_placeholder
from .calls import Call
from .effects import EVERYTHING, Analysis, Node, accessors, has_source, overlap
from .instances import hides_state, note_misfit
from .plans import full_name, planned
from .registry import is_users
from .rendering import is_unknown_input
from .signatures import constructor_parameters
from .spelling import is_spelled, name_object, tell_call
from .targets import Method

# fmt: off
_OPERATORS = (
    "__setitem__", "__delitem__", "__getitem__", "__call__", "__next__", "__enter__", "__exit__", "__iadd__",
    "__isub__", "__imul__", "__ior__", "__iand__", "__ixor__",
)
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
        sample = value if host.is_planning() else None
        methods = planned(f"calls {name} {full_name(cls)}", lambda: changers(cls, sample, users()))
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


def has_changers(cls: Any) -> bool:
    return bool(planned(f"changes {full_name(cls)}", lambda: bool(changers(cls, None, None))))


def changers(cls: Any, sample: Any, users: list[Node] | None) -> list[list[str]]:
    """List the public methods that can matter, each as its name and `setter`, `deleter` or nothing."""
    if hides_state(cls) or hasattr(cls, "__members__"):
        return []
    analysis = Analysis(cls, sample)
    methods = [(method, analysis.of(nodes)) for method, nodes in _public_methods(cls)]
    methods = [(method, effects) for method, effects in methods if effects.writes() or _is_cached(cls, method[0])]
    if not methods:
        return []
    analysis.of([node for name in ("__init__", "__post_init__") for node in accessors(lookup(cls, name), name)])
    read = {EVERYTHING: True} if users is None or has_invariant(cls) else analysis.looked_at(users)
    chosen: list[list[str]] = []
    for _ in methods:
        for method, effects in methods:
            written = effects.stores | analysis.sharers(effects.changes) | {method[0]: True}
            if method not in chosen and overlap(written, read):
                chosen.append(method)
                read = read | effects.reads
    return [method for method, _ in methods if method in chosen]


def _is_cached(cls: Any, name: str) -> bool:
    return bool(type_of(lookup(cls, name)).__name__ == "cached_property")


def _public_methods(cls: Any) -> list[tuple[list[str], list[Node]]]:
    found = []
    for name in dict.fromkeys([name for base in cls.__mro__[:-1] for name in instance_dict(base) or ()]):
        member = lookup(cls, name)
        if (name.startswith("_") and name not in _OPERATORS) or is_placeholder(member):
            continue
        found.append(([name, ""], accessors(member, name)))
        if is_instance(member, property):
            found.append(([name, "setter"], accessors(member.fset or property(), name)))
            found.append(([name, "deleter"], accessors(member.fdel or property(), name)))
    return [(method, nodes) for method, nodes in found if nodes and has_source(nodes[0][0])]
