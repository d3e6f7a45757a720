"""Finds the function that a job names, and prepares calls of it on symbolic arguments."""

from typing import Any

from _prim import (
    MISSING,
    compile_text,
    function_info,
    get_attribute,
    host,
    instance_dict,
    is_instance,
    is_symbolic_run,
    lookup,
    type_of,
    unsupported,
)

from .._contracts.docstrings import complete_classes
from .._import import import_file, is_placeholder
from . import is_failure
from .calls import Call
from .histories import History
from .inputs import Place
from .instances import any_instance, is_modelled, note_misfit
from .members import Node, accessors, has_source
from .registered import find_registered
from .registry import builder_of
from .sharing import note_distinct
from .signatures import (
    KEYWORD,
    POSITIONAL,
    Scope,
    constructor_parameters,
    inherited_variables,
    is_function,
    parameters_of,
    unwrap,
)
from .spelling import is_spelled, set_scope

LOCALS = ".<locals>."

_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")

_modules: dict[str, Any] = {}
_found_ahead: list["Target"] = []


class Target:
    """A function, method, property or class of the user's. `Class.name.setter` and `.deleter` name those of a property,
    and `TABLE['key']` a lambda in a table.

    `function` is the function as it was written, under any decorators; it is `None` for a class. `owner` is the
    class of a method, and `parameters` leaves out `self` and `cls`. `path` is the expression for a plain callee.
    """

    owner: Any = None
    needs_receiver = False
    is_property = False
    is_wrapped = False
    table = ""
    """The name of the table, for a lambda in one."""

    def __init__(self, file: str, name: str) -> None:
        self.module = module_of(file)
        self.names: dict[str, Any] = instance_dict(self.module)
        self.name = name
        self.table = name.partition("[")[0] if name.endswith("]") else ""
        parts = name.split(".")
        self.accessor = parts.pop() if len(parts) > 2 and parts[-1] in ("setter", "deleter") else ""
        *path, self.attribute = parts
        holder = self.module
        for part in path:
            holder = self._member(holder, part)
        if self.attribute in ("__init__", "__new__", "__post_init__") and is_instance(holder, type):
            self.name = ".".join(path)
            self.callee = holder
        elif self.table:
            self.callee = self._entry_of_table()
        else:
            self.callee = self._member(holder, self.attribute)
        self.path = self.name
        if holder is not self.callee and not self._holds(holder, parts[-1]) and host.is_decorated(file, name):
            self._find_registered(holder, name)
        if is_instance(self.callee, type):
            self.function = None
            parameters = constructor_parameters(self.callee)
            if parameters is None and is_modelled(self.callee):
                unsupported(f"`{self.name}`, which importing the module binds to a class of the library")
            self.parameters = parameters or []
        else:
            self._inspect(holder)
            if self.parameters and any([it.__module__ == "click.core" for it in type_of(self.callee).__mro__]):
                self._take_callback()
        self._apply_overrides()

    def _take_callback(self) -> None:
        """A call of a command takes a command line, and not the parameters of the function."""
        if self.callee.callback is not self.function:
            unsupported(f"`{self.name}`, a command of click's that needs a context")
        self.path, self.callee, self.is_wrapped = f"{self.path}.callback", self.function, False

    def _member(self, holder: Any, name: str) -> Any:
        if is_instance(holder, type) and name.startswith("__") and not name.endswith("__"):
            name = self.attribute = "_" + holder.__name__.lstrip("_") + name
            self.name = self.name.rpartition(".")[0] + "." + name
        member = get_attribute(holder, name, MISSING)
        if member is MISSING:
            unsupported(f"`{self.name}`, which importing the module does not define")
        return member

    def _entry_of_table(self) -> Any:
        try:
            entry = compile_text(self.name, "eval", self.names)(self.names)
        except Exception:
            entry = None
        if is_placeholder(entry) or not is_function(entry) or function_info(entry)["name"] != "<lambda>":
            unsupported(f"`{self.name}`, which importing the module removes or replaces")
        return entry

    def _holds(self, holder: Any, written: str) -> bool:
        """Tell whether the name still leads to what was defined under it."""
        member = lookup(holder, self.attribute) if is_instance(holder, type) else self.callee
        if is_placeholder(member) or is_instance(member, (property, type)):
            return True
        function = unwrap(member, written)
        return function is not None and function_info(function)["name"] == written

    def _find_registered(self, holder: Any, name: str) -> None:
        found = None if is_instance(holder, type) else find_registered(self.names, name)
        if found is None:
            unsupported(f"`{name}`, whose decorator puts something else in its place")
        self.path, self.callee = found

    def _inspect(self, holder: Any, variables: Any = None) -> None:
        member = self.callee
        takes_class = False
        if is_instance(holder, type):
            self.owner = holder
            member = lookup(holder, self.attribute)
            takes_class = is_instance(member, classmethod)
            self.needs_receiver = not takes_class and not is_instance(member, staticmethod)
            self.is_property = is_instance(member, property) or type_of(member).__name__ == "cached_property"
            if is_instance(member, property):
                member = {"": member.fget, "setter": member.fset, "deleter": member.fdel}[self.accessor]
        self.function = unwrap(member, self.attribute)
        if self.function is None:
            unsupported(f"`{self.name}`, which is not a Python function but a {type_of(member).__name__}")
        self.is_wrapped = get_attribute(member, "__func__", member) is not self.function
        for base in (
            self.owner.__mro__[1:] if self.owner is not None and self.attribute not in instance_dict(self.owner) else ()
        ):
            if self.attribute in (instance_dict(base) or ()):
                variables = inherited_variables(self.owner, base, variables)
                break
        self.parameters = parameters_of(self.function, self.owner, variables)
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

    def any_call(self, uses_defaults: bool = True, reads_everything: bool = False) -> Call:
        """Draw the receiver and the arguments, and make the earlier calls on them."""
        history = History()
        try:
            receiver = self._any_receiver() if self.needs_receiver else MISSING
            if receiver is not MISSING:
                history.add(receiver, "self", lambda: None if reads_everything else self._users(None))
            call = Call.on(self, receiver, uses_defaults)
            given = call.named_arguments()
            for name in [it.name for it in self.parameters if it.kind in (POSITIONAL, KEYWORD) and it.name in given]:
                history.add(given[name], name, lambda: None if reads_everything else self._users(name))  # noqa: B023
        except Exception as error:
            # The function has not been called, so this is no failure of it.
            note_misfit(error)
            unsupported(f"the inputs of `{self.name}`, since building them raises {type_of(error).__name__}")
        if is_symbolic_run():
            note_distinct(given)
        call.history = history
        return call

    def _any_receiver(self) -> Any:
        place = Place("self", Scope(self.names, self.owner))
        builder = builder_of(self.owner)
        value = MISSING if builder is None else builder(self.owner, None, place)
        return any_instance(self.owner, {}, place, self.attribute) if value is MISSING else value

    def _users(self, parameter: str | None) -> list[Node] | None:
        """Find the code that gets an input, or the receiver. A contract or another wrapper may read anything of it."""
        if self.function is None and parameter is not None:
            member = lookup(self.callee, "__init__")
            is_plain = is_function(member) and has_source(member) and len(accessors(member, "__init__")) == 1
            return [(member, parameter)] if is_plain and parameter in function_info(member)["positional"] else None
        if self.function is None or self.is_wrapped:
            return None
        return accessors(self.function, self.attribute) if parameter is None else [(self.function, parameter)]


class Method(Target):
    """A method or a property of any class, for a call that comes before the one under test."""

    def __init__(self, cls: Any, attribute: str, accessor: str, variables: Any = None) -> None:
        self.name = self.path = f"{cls.__qualname__}.{attribute}"
        self.attribute = attribute
        self.accessor = accessor
        self.callee = lookup(cls, attribute)
        self._inspect(cls, variables)


def forget_modules() -> None:
    """Have the next target import its file again."""
    _modules.clear()
    _found_ahead.clear()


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


def find_ahead(file: str, name: str) -> None:
    """Find what the next call of `load_target` will ask for."""
    _found_ahead.append(Target(file, name.partition(LOCALS)[0]))


def load_target(file: str, name: str) -> Target:
    """Import a file and find `name` in it. Inputs are then written for that module's scope."""
    target = _found_ahead.pop() if _found_ahead else Target(file, name)
    if is_spelled():
        set_scope(target.names)
    return target
