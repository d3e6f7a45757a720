"""Gives the second function of a comparison its own copy of each input, made of its own modules' classes."""

from typing import Any

from _prim import (
    MISSING,
    assume,
    get_slot,
    is_instance,
    note,
    set_attribute,
    set_slot,
    type_of,
    unsupported,
)

from ...models.copy import deepcopy
from .._import import is_placeholder
from .arguments import call_with
from .calls import Call
from .checkouts import Checkout
from .rendering import is_unknown_input
from .snapshots import Snapshots
from .targets import Method


class Side:
    """One function, with its modules and the calls that it has made of its callbacks."""

    def __init__(self, label: str, checkout: Checkout) -> None:
        self.label = label
        self.checkout = checkout
        self.target: Any = None
        self.calls: list[Any] = []
        self.written_calls: list[Any] = []

    def snapshot(self, value: Any, is_result: bool = False) -> Any:
        return Snapshots(self.target.names, is_result).of(value)


class Twins:
    def __init__(self, first: Side, second: Side) -> None:
        self.first = first
        self.second = second
        self.outcomes: list[tuple[bool, Any]] = []
        """What the first function's callbacks gave, in order, as the second is to get it."""

    def counterpart(self, named: Any) -> Any:
        """Find the second side's class or function of the same name. What the two share stands for itself."""
        if get_slot(named, ".made up", False):
            return self._made_up(named)
        modules = self.second.checkout.modules
        if named.__module__ == self.first.target.names["__name__"]:
            holder = self.second.target.module
        elif named.__module__ in modules:
            holder = modules[named.__module__]
        else:
            return self._imported(named)
        for part in named.__qualname__.split("."):
            holder = getattr(holder, part, None)
        if holder is None:
            return named
        if is_instance(holder, type) != is_instance(named, type):
            unsupported(f"comparing functions for which `{named.__qualname__}` is not a class in both modules")
        return holder

    def _imported(self, named: Any) -> Any:
        """A class may have moved to another module, or into the second function's own."""
        ours = self.first.target.names.get(named.__name__, MISSING)
        theirs = self.second.target.names.get(named.__name__, named)
        return theirs if not is_placeholder(theirs) and ours is named and is_instance(theirs, type) else named

    def _made_up(self, heir: Any) -> Any:
        if get_slot(heir, ".twin") is MISSING:
            base = self.counterpart(heir.__bases__[0])
            namespace = {name: self.of(item) for name, item in get_slot(heir, ".made up").items()}
            set_slot(heir, ".twin", type_of(base)(base.__name__, (base,), namespace))
        return get_slot(heir, ".twin")

    def construct(self, cls: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        """Build the twin of an instance that is about to be built, and return what ties the two together."""
        try:
            twin = call_with(self.counterpart(cls), self.of(arguments), self.of(keywords))
        except Exception:
            _leave_out(f"an input of the type {cls.__name__} is one that both constructors accept")
        return lambda value: set_slot(value, ".twin", twin)

    def repeat(self, call: Call) -> Any:
        """Get ready to make an earlier call on the twin of its receiver, and return what makes it."""
        twin, method = self.of(call.receiver), call.target
        other = Call(
            Method(type_of(twin), method.attribute, method.accessor),
            twin,
            self.of(call.arguments),
            self.of(call.keywords),
        )

        def follow() -> None:
            try:
                other.run()
            except BaseException:
                _leave_out(f"an earlier call of {method.attribute} is one that both versions accept")

        return follow

    def record(self, function: Any, arguments: Any, keywords: Any, is_raised: bool, outcome: Any) -> None:
        """Take note of a call that the first side makes of a callback."""
        _log(self.first, get_slot(function, ".callback"), arguments, keywords)
        self.outcomes.append((is_raised, self._of_error(outcome) if is_raised else self.of(outcome)))

    def _of_error(self, error: Any) -> Any:
        cls = self.counterpart(type_of(error))
        return cls.__new__(cls) if get_slot(error, ".twin") is MISSING else self.of(error)

    def _of_callback(self, name: str) -> Any:
        def function(*arguments: object, **keywords: object) -> Any:
            index = len(self.second.calls)
            _log(self.second, name, arguments, keywords)
            if index >= len(self.outcomes):
                raise ExtraCall
            is_raised, outcome = self.outcomes[index]
            if is_raised:
                raise outcome
            return outcome

        set_slot(function, ".callback", name)
        return function

    def of(self, value: Any) -> Any:
        if is_unknown_input(value):
            return value
        cls = type_of(value)
        if value is None or cls in (bool, int, float, complex, str, bytes, range, slice):
            return value
        if cls in (list, tuple, set, frozenset):
            return cls([self.of(item) for item in value])
        if cls is dict:
            return {self.of(key): self.of(item) for key, item in value.items()}
        if cls is staticmethod:
            return staticmethod(self.of(value.__func__))
        if is_instance(value, type):
            return self.counterpart(value)
        if hasattr(cls, "__members__"):
            return self._of_member(value, self.counterpart(cls))
        if get_slot(value, ".callback", None) is not None:
            return self._of_callback(get_slot(value, ".callback"))
        twin = get_slot(value, ".twin")
        if twin is MISSING:
            return self._of_other(value)
        # A class with no constructor gets its annotated attributes afterwards.
        for name in get_slot(value, ".fields", ()):
            set_attribute(twin, name, self.of(getattr(value, name)))
        set_slot(value, ".fields", ())
        return twin

    def _of_member(self, member: Any, other: Any) -> Any:
        try:
            return other[member._name_] if member._name_ in other.__members__ else other(member._value_)
        except ValueError:
            _leave_out(f"a {other.__name__} is a member that both versions have")

    def _of_other(self, value: Any) -> Any:
        """A default may be a global of the module, such as a sentinel."""
        for name, item in self.first.target.names.items():
            if not is_placeholder(item) and item is value and name in self.second.target.names:
                return self.second.target.names[name]
        return deepcopy(value)


class ExtraCall(BaseException):
    """The second function calls a callback more often than the first. That is a difference, whatever it would give."""


def _log(side: Side, name: str, arguments: Any, keywords: Any) -> None:
    side.calls.append((name, side.snapshot(arguments), side.snapshot(dict(sorted(keywords.items())))))
    side.written_calls.append((name, arguments, keywords))


def _leave_out(assumption: str) -> Any:
    note("assumption", assumption)
    assume(False)
