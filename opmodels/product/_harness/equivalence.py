"""The job of `equiv`: call two functions on equal inputs, and compare what they return, raise and change."""

from typing import Any

from _prim import (
    MISSING,
    assume,
    fail,
    get_slot,
    host,
    instance_dict,
    is_instance,
    note,
    set_slot,
    type_of,
    unsupported,
)

from ...models.copy import deepcopy
from . import instances
from .arguments import call_with
from .draws import is_replay
from .rendering import render
from .snapshots import snapshot
from .targets import Call, Target, load_target


class BehaviourDiffers(AssertionError):  # noqa: N818
    pass


class Behaviour:
    def __init__(self, label: str, call: Call) -> None:
        self.label = label
        self.error: BaseException | None = None
        self.result: Any = None
        try:
            self.result = call.run()
        except BaseException as error:
            self.error = error
        self.outcome = (type_of(self.error).__qualname__, snapshot(self.result))
        self.arguments = list(call.named_arguments().items())

    def describe(self) -> str:
        if self.error is None:
            return f"{self.label} returns {render(self.result)}"
        return f"{self.label} raises {render(self.error)}"


def run() -> None:
    first_file, first_name = host.file(), host.function()
    second_file, second_name = host.second_function()
    second = Target(second_file, second_name)
    first = load_target(first_file, first_name)
    twins = Twins(first, second)
    instances.observers.append(twins.construct)
    call = first.any_call()
    instances.observers.clear()
    receiver = MISSING if call.receiver is MISSING else twins.of(call.receiver)
    other = Call(second, receiver, twins.of(call.arguments), twins.of(call.keywords))
    call.announce()
    _compare(Behaviour(f"{first_file}:{first_name}", call), Behaviour(f"{second_file}:{second_name}", other))


def _compare(first: Behaviour, second: Behaviour) -> None:
    if first.outcome != second.outcome:
        fail(BehaviourDiffers(f"{first.describe()}, but {second.describe()}" if is_replay() else ""))
    for (name, ours), (_, theirs) in zip(first.arguments, second.arguments, strict=False):
        if snapshot(ours, True) != snapshot(theirs, True):
            both = (
                f"{first.label} leaves {name} = {render(ours)}, but {second.label} leaves {render(theirs)}"
                if is_replay()
                else ""
            )
            fail(BehaviourDiffers(both))


class Twins:
    """Gives the second function its own copy of each input, made of its own module's classes."""

    def __init__(self, first: Target, second: Target) -> None:
        self.first = first
        self.second = second

    def counterpart(self, cls: Any) -> Any:
        holders: list[Any] = [self.first.module, self.second.module]
        for part in cls.__qualname__.split("."):
            holders = [getattr(holder, part, None) for holder in holders]
        if holders[0] is not cls or holders[1] is None:
            return cls
        if not is_instance(holders[1], type):
            unsupported(f"comparing functions for which `{cls.__qualname__}` is not a class in both modules")
        return holders[1]

    def construct(self, cls: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        """Build the twin of an instance that is about to be built, and return what ties the two together."""
        try:
            twin = call_with(self.counterpart(cls), self.of(arguments), self.of(keywords))
        except Exception:
            note("assumption", f"an input of the type {cls.__name__} is one that both constructors accept")
            assume(False)
        return lambda value: set_slot(value, ".twin", (twin, tuple(instance_dict(value) or ())))

    def of(self, value: Any) -> Any:
        cls = type_of(value)
        if value is None or cls in (bool, int, float, complex, str, bytes):
            return value
        if cls in (list, tuple, set, frozenset):
            return cls([self.of(item) for item in value])
        if cls is dict:
            return {self.of(key): self.of(item) for key, item in value.items()}
        attributes = instance_dict(value) or {}
        if "_name_" in attributes and "_value_" in attributes:
            other = self.counterpart(cls)
            return other[value._name_] if value._name_ in other.__members__ else other(value._value_)
        tie = get_slot(value, ".twin")
        if tie is MISSING:
            return deepcopy(value)
        twin, constructed = tie
        # A class with no constructor gets its annotated attributes afterwards.
        for name, item in attributes.items():
            if name not in constructed:
                setattr(twin, name, self.of(item))
        return twin
