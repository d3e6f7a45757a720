"""The job of `equiv`: call two functions on equal inputs, and compare what they return, raise, change and call."""

from typing import Any

from _prim import MISSING, fail, function_info, host, note, type_of, unsupported

from . import callbacks, histories, instances
from .arguments import covers_default
from .calls import Call, finish
from .checkouts import Checkout
from .inputs import one_of
from .rendering import is_unknown_input, render
from .signatures import KEYWORD, POSITIONAL, Parameter
from .snapshots import is_iterator
from .spelling import is_spelled, set_scope
from .targets import Target, forget_modules
from .twins import Side, Twins

_MOST_COMBINED = 3
"""Past this many defaults that matter, arguments are left out only one at a time and all together."""

_UNCOMPARED = (
    "the two are not compared on output, globals, the order of sets, which objects are shared, "
    "or anything of an exception but its class; classes are matched by name"
)


class BehaviourDiffers(AssertionError):  # noqa: N818
    pass


class Behaviour:
    """What one function did with the inputs `given`."""

    def __init__(self, side: Side, call: Call, given: list[tuple[str, Any]]) -> None:
        self.side = side
        self.error: BaseException | None = None
        self.verb = "returns"
        self.result: Any = MISSING
        self.given = given
        self.items: list[Any] = []
        self.texts: list[str] = []
        with side.checkout:
            try:
                self._drive(call)
            except BaseException as error:
                self.error = error
            classes = () if self.error is None else tuple([cls.__qualname__ for cls in type_of(self.error).__mro__])
            result = [] if self.result is MISSING else [side.snapshot(self.result, True)]
            self.outcome = (self.verb, classes, result, self.items)
            self.state = [side.snapshot(value) for _, value in self.given]

    def _drive(self, call: Call) -> None:
        if call.kind() == "context":
            manager = call.start()
            self.verb = "gives a context manager that enters with"
            note("assumption", "the body of the `with` statement does nothing")
            with manager as self.result:
                return
        result = call.start()
        kind = "" if is_unknown_input(result) else type_of(result).__name__
        if kind == "coroutine":
            self.verb = "gives a coroutine that returns"
            self.result = finish(result)
        elif kind == "async_generator":
            self.verb = "asynchronously yields"
            finish(self._collect(result))
        elif kind and is_iterator(result):
            self.verb = "yields"
            for item in result:
                self._add(item)
        else:
            self.result = result

    async def _collect(self, items: Any) -> None:
        async for item in items:
            self._add(item)

    def _add(self, item: Any) -> None:
        """Describe an item at once, since the generator may go on to change it."""
        self.items.append(self.side.snapshot(item, True))
        if is_spelled():
            self.texts.append(render(item))

    def describe(self) -> str:
        label = self.side.label
        if self.verb.endswith("yields"):
            done = f"{label} {self.verb} [{', '.join(self.texts)}]"
        elif self.result is not MISSING:
            done = f"{label} {self.verb} {render(self.result)}"
        else:
            verb = "raises" if self.verb == "returns" else "gives an object that raises"
            return f"{label} {verb} {render(self.error)}"
        return done if self.error is None else f"{done} and then raises {render(self.error)}"

    def describe_calls(self) -> str:
        calls = [
            f"{name}({', '.join([*map(render, arguments), *[f'{key}={render(item)}' for key, item in named.items()]])})"
            for name, arguments, named in self.side.written_calls
        ]
        return f"{self.side.label} calls {', '.join(calls) or 'no callback'}"


def run() -> None:
    second_file, second_name = host.second_function()
    first = Side(f"{host.file()}:{host.function()}", Checkout())
    second = Side(f"{second_file}:{second_name}", Checkout(second_file))
    for side, file, name in ((first, host.file(), host.function()), (second, second_file, second_name)):
        with side.checkout:
            side.target = Target(file, name)
        forget_modules()
    set_scope(first.target.names)
    note("assumption", _UNCOMPARED)
    twins = Twins(first, second)
    instances.observers.append(twins.construct)
    histories.observers.append(twins.repeat)
    callbacks.observers.append(twins.record)
    with first.checkout:
        call = first.target.any_call(uses_defaults=False, reads_everything=True)
    if not host.only_draws():
        one_of(_forms(first, second), lambda form: _compare(twins, _reshaped(call, *form)))


def _forms(first: Side, second: Side) -> list[tuple[list[str], bool]]:
    """List the ways to write a call that can behave differently: what is left out, and whether the rest is named."""
    ours, theirs = first.target.parameters, second.target.parameters
    telling = []
    for position, parameter in enumerate(ours):
        if parameter.default is not MISSING:
            others = [other for other in theirs if other.name == parameter.name] or theirs[position : position + 1]
            if not covers_default(parameter) or not others or not _are_alike(parameter.default, others[0].default):
                telling.append(parameter.name)
    omissions: list[list[str]] = [[]]
    if len(telling) <= _MOST_COMBINED:
        for name in telling:
            omissions += [[*others, name] for others in omissions]
    else:
        note("assumption", f"a call leaves out none, one or all of {', '.join(telling)}")
        omissions += [[name] for name in telling] + [telling]
    forms = [(omitted, False) for omitted in omissions]
    is_renamed = _nameable(first.target) != _nameable(second.target)[: len(_nameable(first.target))]
    return [*forms, ([], True)] if is_renamed and not first.target.is_property else forms


def _are_alike(ours: Any, theirs: Any) -> bool:
    is_plain = ours is None or type_of(ours) in (bool, int, float, str, bytes)
    return is_plain and type_of(ours) is type_of(theirs) and repr(ours) == repr(theirs)


def _nameable(target: Target) -> list[tuple[int, str]]:
    """List the parameters that a caller may pass by position or by name. An operator passes by position."""
    if target.function is not None and function_info(target.function)["name"].endswith("__"):
        if target.attribute != "__call__":
            return []
    listed = enumerate(target.parameters)
    return [(at, it.name) for at, it in listed if it.kind == POSITIONAL and not it.is_positional_only]


def _reshaped(call: Call, omitted: list[str], is_named: bool) -> Call:
    if not omitted and not is_named:
        return call
    arguments, keywords, named = [], {}, call.named_arguments()
    parameters: list[Parameter] = call.target.parameters
    is_past_a_gap = False
    for parameter in parameters:
        if parameter.name in omitted or (is_past_a_gap and parameter.is_positional_only):
            is_past_a_gap = is_past_a_gap or parameter.kind == POSITIONAL
        elif parameter.is_positional_only or (parameter.kind == POSITIONAL and not is_named and not is_past_a_gap):
            arguments.append(named[parameter.name])
        elif parameter.kind in (POSITIONAL, KEYWORD):
            keywords[parameter.name] = named[parameter.name]
    reshaped = Call(call.target, call.receiver, arguments, keywords)
    reshaped.history = call.history
    return reshaped


def _compare(twins: Twins, call: Call) -> None:
    receiver = MISSING if call.receiver is MISSING else twins.of(call.receiver)
    other = Call(call.target, receiver, twins.of(call.arguments), twins.of(call.keywords))
    given = list(other.named_arguments().items())
    other.target = twins.second.target
    if (receiver is MISSING) == other.target.needs_receiver:
        other = _across_kinds(other)
    call.announce()
    first = Behaviour(twins.first, call, list(call.named_arguments().items()))
    second = Behaviour(twins.second, other, given)
    if twins.first.calls != twins.second.calls:
        _differ(lambda: f"{first.describe_calls()}, but {second.describe_calls()}")
    if first.outcome != second.outcome:
        _differ(lambda: f"{first.describe()}, but {second.describe()}")
    for (name, ours), (_, theirs), left, right in zip(first.given, given, first.state, second.state):
        if left != right:
            _differ_in_state(twins, name, ours, theirs)


def _differ_in_state(twins: Twins, name: str, ours: Any, theirs: Any) -> None:
    first, second = twins.first.label, twins.second.label
    _differ(lambda: f"{first} leaves {name} = {render(ours)}, but {second} leaves {render(theirs)}")


def _across_kinds(call: Call) -> Call:
    """Compare a method with a function that takes the instance first."""
    if call.receiver is not MISSING:
        return Call(call.target, MISSING, [call.receiver, *call.arguments], call.keywords)
    if not call.arguments:
        unsupported("comparing a method with a function that takes no instance")
    return Call(call.target, call.arguments[0], call.arguments[1:], call.keywords)


def _differ(describe: Any) -> None:
    fail(BehaviourDiffers(describe() if is_spelled() else ""))
