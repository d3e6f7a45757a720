"""One call of a target: its inputs, how it is written, and how its result is driven to the end."""

from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_attribute,
    get_slot,
    note,
    restart_trace,
    unsupported,
)

from ...models.asyncio._tasks import run
from .arguments import any_arguments, call_with
from .signatures import POSITIONAL, VAR_POSITIONAL
from .spelling import is_spelled, set_scope, sketch, spell_call, tell_argument, tell_call

_DRIVERS = {
    "plain": "CALL",
    "generator": "list(CALL)",
    "context": "((manager := CALL).__enter__(), manager.__exit__(None, None, None))[0]",
    "coroutine": "__import__('asyncio').run(CALL)",
    "async_generator": "(aio := __import__('asyncio')).run(aio.wait_for(anext((0 async for _ in CALL if 0), 0), None))",
}


class Call:
    """`receiver` is `MISSING` unless the target is a method or a property."""

    def __init__(self, target: Any, receiver: Any, arguments: list[Any], keywords: dict[str, Any]) -> None:
        self.target = target
        self.receiver = receiver
        self.arguments = arguments
        self.keywords = keywords
        self.history: Any = None

    @staticmethod
    def on(target: Any, receiver: Any, uses_defaults: bool = True) -> "Call":
        """Draw the arguments."""
        arguments, keywords = any_arguments(target.parameters, None, uses_defaults)
        return Call(target, receiver, arguments, keywords)

    def named_arguments(self) -> dict[str, Any]:
        named = {} if self.receiver is MISSING else {"self": self.receiver}
        for position, parameter in enumerate(self.target.parameters):
            if parameter.kind == POSITIONAL and position < len(self.arguments):
                named[parameter.name] = self.arguments[position]
            elif parameter.kind == VAR_POSITIONAL:
                named[parameter.name] = tuple(self.arguments[position:])
        return named | self.keywords if self.keywords else named

    def announce(self, needs_result: bool = False) -> None:
        """Tell the driver the inputs and the call, if the run spells them. Do it before the call can change them."""
        if not is_spelled():
            return
        set_scope(self.target.names)
        expressions = self.history.expressions if self.history else {}
        for name, value in self.named_arguments().items():
            tell_argument(name, expressions.get(name) or sketch(value))
        tell_call(self.source(needs_result))
        restart_trace()

    def source(self, needs_result: bool = True) -> str:
        """Write the call after its earlier calls."""
        steps = self.history.steps if self.history else []
        sequence = f"({', '.join([*steps, self.driven()])})" + ("[-1]" if needs_result else "")
        return sequence if steps else self.driven()

    def driven(self) -> str:
        """Write the call, inside what runs a generator or a coroutine to its end."""
        return _DRIVERS[self.kind()].replace("CALL", self.expression())

    def expression(self) -> str:
        """Write the bare call."""
        target = self.target
        if target.accessor:
            function = "setattr" if target.accessor == "setter" else "delattr"
            return spell_call(function, [self.receiver, target.attribute, *self._values()], {})
        callee = target.path if self.receiver is MISSING else f"{sketch(self.receiver)}.{target.attribute}"
        return callee if target.is_property else spell_call(callee, self.arguments, self.keywords)

    def _values(self) -> list[Any]:
        """Give what a setter is given, which cannot be left out."""
        return self.arguments[:1] or [parameter.default for parameter in self.target.parameters[:1]]

    def start(self) -> Any:
        """Make the bare call."""
        target = self.target
        if self.receiver is MISSING:
            return call_with(target.callee, self.arguments, self.keywords)
        if target.accessor == "setter":
            return setattr(self.receiver, target.attribute, self._values()[0])
        if target.accessor == "deleter":
            return delattr(self.receiver, target.attribute)
        member = get_attribute(self.receiver, target.attribute)
        return member if target.is_property else call_with(member, self.arguments, self.keywords)

    def run(self) -> Any:
        """Make the call. A generator gives the list of its items, and a coroutine its result."""
        result = self.start()
        kind = self.kind()
        if kind == "generator":
            return list(result)
        if kind == "context":
            note("assumption", "the body of the `with` statement does nothing")
            with result as entered:
                return entered
        if kind == "coroutine":
            return finish(result)
        if kind == "async_generator":
            return finish(_collect(result))
        return result

    def kind(self) -> str:
        """Tell how the result is driven. A decorator such as `contextmanager` makes something else of a generator."""
        target = self.target
        if target.function is None:
            return "plain"
        kind: str = function_info(target.function)["kind"]
        if kind == "plain":
            return kind
        outermost = get_attribute(target.callee, "__func__", target.callee)
        while get_slot(outermost, ".transparent", False):
            outermost = outermost.__wrapped__
        if kind == "generator" and get_slot(outermost, ".manages", None) is target.function:
            return "context"
        if outermost is not target.function and not target.is_property:
            unsupported(f"`{target.name}`, a decorated {kind.replace('_', ' ')} whose body a call does not run")
        return kind


def finish(coroutine: Any) -> Any:
    return run(coroutine)


async def _collect(items: Any) -> list[Any]:
    return [item async for item in items]
