"""Finds the function that a job names, and prepares calls of it on symbolic arguments."""

from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    is_instance,
    lookup,
    note,
    restart_trace,
    type_of,
    unsupported,
)

from .._contracts.docstrings import complete_classes
from .._import import import_file
from . import is_failure
from .arguments import any_arguments, call_with
from .inputs import Place, any_value
from .instances import any_subclass_instance, concrete_subclasses, is_abstract, is_modelled
from .signatures import POSITIONAL, Parameter, Scope, constructor_parameters, parameters_of, unwrap
from .spelling import is_spelled, set_scope, spell, spell_call

_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")

_modules: dict[str, Any] = {}


class Target:
    """A function, method, property or class of the user's. `Class.name.setter` names a property's setter.

    `function` is the function as it was written, under any decorators; it is `None` for a class. `owner` is the
    class of a method, and `parameters` leaves out `self` and `cls`.
    """

    def __init__(self, file: str, name: str) -> None:
        self.module = module_of(file)
        self.names: dict[str, Any] = instance_dict(self.module)
        self.name = name
        self.owner: Any = None
        self.needs_receiver = False
        self.is_property = False
        self.is_setter = name.endswith(".setter") and name.count(".") > 1
        *path, self.attribute = (name.removesuffix(".setter") if self.is_setter else name).split(".")
        holder = self.module
        for part in path:
            holder = self._member(holder, part)
        if self.attribute in ("__init__", "__new__", "__post_init__") and is_instance(holder, type):
            self.name = ".".join(path)
            self.callee = holder
        else:
            self.callee = self._member(holder, self.attribute)
        if is_instance(self.callee, type):
            self.function = None
            parameters = constructor_parameters(self.callee)
            if parameters is None and is_modelled(self.callee):
                unsupported(f"`{self.name}`, which importing the module binds to a class of the library")
            self.parameters = parameters or []
        else:
            self._inspect(holder)
        self._apply_overrides()

    def _member(self, holder: Any, name: str) -> Any:
        if is_instance(holder, type) and name.startswith("__") and not name.endswith("__"):
            name = self.attribute = "_" + holder.__name__.lstrip("_") + name
            self.name = self.name.rpartition(".")[0] + "." + name
        member = get_attribute(holder, name, MISSING)
        if member is MISSING:
            unsupported(f"`{self.name}`, which importing the module does not define")
        return member

    def _inspect(self, holder: Any) -> None:
        member = self.callee
        takes_class = False
        if is_instance(holder, type):
            self.owner = holder
            member = lookup(holder, self.attribute)
            takes_class = is_instance(member, classmethod)
            self.needs_receiver = not takes_class and not is_instance(member, staticmethod)
            self.is_property = is_instance(member, property) or type_of(member).__name__ == "cached_property"
            if is_instance(member, property):
                member = member.fset if self.is_setter else member.fget
        self.function = unwrap(member, self.attribute)
        if self.function is None:
            unsupported(f"`{self.name}`, which is not a Python function but a {type_of(member).__name__}")
        self.parameters = parameters_of(self.function, self.owner)
        is_bound = takes_class or self.needs_receiver or type_of(member).__name__ == "method"
        if is_bound and self.parameters and self.parameters[0].kind == POSITIONAL:
            del self.parameters[0]
        if self.needs_receiver and self.attribute in _COMPARISONS and self.parameters:
            self.parameters[0].scope.peer = self.owner

    def _apply_overrides(self) -> None:
        overrides = host.types()
        for parameter in self.parameters:
            if parameter.name in overrides:
                parameter.annotation = overrides[parameter.name]
                parameter.scope = Scope(self.names, self.owner)

    def any_call(self) -> "Call":
        """Draw the receiver and the arguments."""
        try:
            receiver = self._any_receiver() if self.needs_receiver else MISSING
            arguments, keywords = any_arguments(self.parameters)
        except Exception as error:
            # The function has not been called, so this is no failure of it.
            unsupported(f"the inputs of `{self.name}`, since building them raises {type_of(error).__name__}")
        return Call(self, receiver, arguments, keywords)

    def _any_receiver(self) -> Any:
        place = Place("self", Scope(self.names, self.owner))
        if not is_abstract(self.owner):
            return any_value(self.owner, place)
        method = lookup(self.owner, self.attribute)
        heirs = [heir for heir in concrete_subclasses(self.owner) if lookup(heir, self.attribute) is method]
        return any_subclass_instance(heirs, self.owner, {}, place, self.attribute)


def module_of(file: str) -> Any:
    """Import a file that holds targets, once."""
    if file not in _modules:
        _modules[file] = _import(file)
        if host.reads_contracts():
            complete_classes(_modules[file])
    return _modules[file]


def _import(file: str) -> Any:
    try:
        return import_file(file, True)
    except BaseException as error:
        # A scan excuses some exceptions, and `sys.exit(0)` is no failure. Neither may pass for a proof.
        if host.excuses_exceptions() or not is_failure(error):
            unsupported(f"importing the module, which raises {type_of(error).__name__}")
        raise


class Call:
    """One call of a target. `receiver` is `MISSING` unless the target is a method or a property."""

    def __init__(self, target: Target, receiver: Any, arguments: list[Any], keywords: dict[str, Any]) -> None:
        self.target = target
        self.receiver = receiver
        self.arguments = arguments
        self.keywords = keywords

    def named_arguments(self) -> dict[str, Any]:
        named = {} if self.receiver is MISSING else {"self": self.receiver}
        parameters: list[Parameter] = self.target.parameters
        for position, parameter in enumerate(parameters):
            if parameter.kind == POSITIONAL:
                named[parameter.name] = self.arguments[position]
            elif parameter.kind == "*":
                named[parameter.name] = tuple(self.arguments[position:])
        return named | self.keywords

    def announce(self) -> None:
        """In a replay, tell the driver the inputs and the call. Do it before the call can change them."""
        if is_spelled():
            set_scope(self.target.names)
            for name, value in self.named_arguments().items():
                host.tell_argument(name, spell(value))
            host.tell_call(_DRIVERS[self._kind()].replace("CALL", self.expression()))
            restart_trace()

    def expression(self) -> str:
        """Write the bare call, without what drives a generator or a coroutine. Only a replay can."""
        target = self.target
        if target.is_setter:
            return spell_call("setattr", [self.receiver, target.attribute, *self.arguments], {})
        callee = target.name if self.receiver is MISSING else f"{spell(self.receiver)}.{target.attribute}"
        return callee if target.is_property else spell_call(callee, self.arguments, self.keywords)

    def start(self) -> Any:
        """Make the bare call."""
        if self.receiver is MISSING:
            return call_with(self.target.callee, self.arguments, self.keywords)
        if self.target.is_setter:
            return setattr(self.receiver, self.target.attribute, self.arguments[0])
        member = get_attribute(self.receiver, self.target.attribute)
        return member if self.target.is_property else call_with(member, self.arguments, self.keywords)

    def run(self) -> Any:
        """Make the call. A generator gives the list of its items, and a coroutine its result."""
        result = self.start()
        kind = self._kind()
        if kind == "generator":
            return list(result)
        if kind == "context":
            note("assumption", "the body of the `with` statement does nothing")
            with result as entered:
                return entered
        if kind == "coroutine":
            return _finish(result)
        if kind == "async_generator":
            return _finish(_collect(result))
        return result

    def _kind(self) -> str:
        """Tell how the result is driven. A decorator such as `contextmanager` makes something else of a generator."""
        target = self.target
        if target.function is None:
            return "plain"
        kind: str = function_info(target.function)["kind"]
        outermost = get_attribute(target.callee, "__func__", target.callee)
        while get_slot(outermost, ".transparent", False):
            outermost = outermost.__wrapped__
        if kind == "generator" and get_slot(outermost, ".manages", None) is target.function:
            return "context"
        if kind != "plain" and outermost is not target.function and not target.is_property:
            unsupported(f"`{target.name}`, a decorated {kind.replace('_', ' ')} whose body a call does not run")
        return kind


_DRIVERS = {
    "plain": "CALL",
    "generator": "list(CALL)",
    "context": "((manager := CALL).__enter__(), manager.__exit__(None, None, None))[0]",
    "coroutine": "__import__('asyncio').run(CALL)",
    "async_generator": "(aio := __import__('asyncio')).run(aio.wait_for(anext((0 async for _ in CALL if 0), 0), None))",
}


def _finish(coroutine: Any) -> Any:
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    unsupported("a coroutine that waits for an event loop")


async def _collect(items: Any) -> list[Any]:
    return [item async for item in items]


def load_target(file: str, name: str) -> Target:
    """Import a file and find `name` in it. Inputs are then written for that module's scope."""
    target = Target(file, name)
    if is_spelled():
        set_scope(target.names)
    return target
