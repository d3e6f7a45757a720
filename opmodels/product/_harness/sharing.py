"""Says where a run leaves out what calls share: the variables of modules, defaults, and objects between inputs."""

from typing import Any

from _prim import (
    MISSING,
    attempt,
    each,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    is_instance,
    load_builtin,
    note,
    type_of,
)

from .._import import is_placeholder, modules
from .effects import Analysis
from .instances import is_modelled
from .plans import planned
from .rendering import is_unknown_input

_CONTAINERS = (list, dict, set, bytearray)
_SCALARS = (type(None), bool, int, float, str, bytes, tuple, frozenset)


def note_state(target: Any) -> None:
    for text in planned("state", lambda: _assumptions(target)):
        note("assumption", text)


def _assumptions(target: Any) -> list[str]:
    changed: list[str] = []
    # A namespace that an import has spoiled ends the search. A run that reads it is undecided anyway.
    attempt(lambda: _find_changed(target, changed))
    found = [f"`{name}` is as importing the module leaves it, though calls can change it" for name in changed]
    for parameter in target.parameters if target.function is not None else ():
        is_mutable = not is_placeholder(parameter.default) and type_of(parameter.default) in _CONTAINERS
        if is_mutable and Analysis(type_of(parameter.default)).of([(target.function, parameter.name)]).writes():
            found.append(f"no earlier call has changed the default of `{parameter.name}`")
    return found


def _find_changed(target: Any, changed: list[str]) -> None:
    """Go through the user's modules from which the function gets anything, at any distance."""
    others = [it for it in modules.values() if not is_placeholder(it) and get_slot(it, "origin", "") == "user"]
    others = [it for it in others if it is not target.module and "__file__" in (instance_dict(it) or ())]
    pending: list[tuple[dict[str, Any], list[str]]] = [(target.names, target.name.split(".")[:1])]
    for names, seeds in pending:
        state = host.shared_state(names["__file__"], host.function() if names is target.names else None, seeds)
        for path in state["changed"]:
            held = names.get(path.partition(".")[0])
            # `os.remove` changes no variable.
            is_function = "." not in path and not is_placeholder(held) and type_of(held).__name__ == "module"
            # Nor does `dict.update(self)`.
            is_builtin = path not in names and load_builtin(path) is not MISSING
            if path not in changed and not is_function and not is_builtin:
                changed.append(path)
        read = {word: names[word] for word in state["words"] if word in names and not is_placeholder(names[word])}
        read = {word: value for word, value in read.items() if type_of(value) not in _SCALARS}
        for other in [other for other in others if _gives(other, read)]:
            others.remove(other)
            defined = [value.__name__ for value in read.values() if _is_definition(value)]
            pending.append((instance_dict(other), state["words"] + defined))


def _is_definition(value: Any) -> bool:
    return is_instance(value, type) or type_of(value).__name__ == "function"


def _gives(module: Any, read: dict[str, Any]) -> bool:
    names = instance_dict(module)
    for word, value in read.items():
        if _is_definition(value):
            if value.__module__ == names["__name__"]:
                return True
        elif value is module or (type_of(value).__name__ != "module" and _holds(names, word, value)):
            return True
    return False


def _holds(names: dict[str, Any], word: str, value: Any) -> bool:
    held = names.get(word, MISSING)
    return not is_placeholder(held) and held is value


def note_distinct(given: dict[str, Any]) -> None:
    """Say so where a caller could pass one mutable object twice."""
    for name, value in given.items():
        each(lambda one, name=name: _note_peers(name, one, given), value)  # type: ignore[misc]


def _note_peers(name: str, value: Any, given: dict[str, Any]) -> None:
    if is_unknown_input(value) or not is_mutable(type_of(value)):
        return
    for other in list(given)[list(given).index(name) + 1 :]:
        each(lambda peer, other=other: _note_pair(name, value, other, peer), given[other])  # type: ignore[misc]


def _note_pair(name: str, value: Any, other: str, peer: Any) -> None:
    if not is_unknown_input(peer) and type_of(peer) is type_of(value):
        note("assumption", f"`{name}` and `{other}` are different objects")


def is_mutable(cls: Any) -> bool:
    if cls in _CONTAINERS or cls in _SCALARS:
        return cls in _CONTAINERS
    is_frozen = get_attribute(get_attribute(cls, "__dataclass_params__", None), "frozen", False)
    return not (
        is_frozen or is_modelled(cls) or issubclass(cls, (int, float, str, tuple)) or hasattr(cls, "__members__")
    )
