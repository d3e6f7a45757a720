"""Chooses which classes stand for a class that has subclasses. Nothing goes by a class's name."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, host, instance_dict, lookup, subclasses

from .._import import is_placeholder, modules
from .effects import EVERYTHING, Analysis, Names
from .instances import hides_state
from .members import Node, accessors
from .plans import full_name, planned
from .registry import is_users
from .signatures import annotated_fields

_MOST_HEIRS = 8


def is_declared_abstract(cls: Any) -> bool:
    return bool(get_attribute(cls, "__abstractmethods__", None) or get_attribute(cls, "_is_protocol", False))


def heirs_of(cls: Any) -> list[Any]:
    """List the subclasses that a module names, at any distance."""
    direct = [heir for heir in subclasses(cls) if not get_slot(heir, ".made up", False)]
    direct = [heir for heir in direct if "<locals>" not in heir.__qualname__]
    return list(dict.fromkeys([found for heir in direct for found in (heir, *heirs_of(heir))]))


def stand_ins(cls: Any, method: str = "") -> list[Any]:
    """List the classes whose instances are tried for `cls`, as the receiver of `method` or as any other input.

    A base or a mixin that leaves something to its subclasses is tried through them alone. A receiver is also of each
    subclass that inherits the method, and overrides something that it uses.
    """
    heirs = [] if hides_state(cls) else heirs_of(cls)
    if not heirs:
        return [] if is_declared_abstract(cls) else [cls]
    names = planned(f"classes {full_name(cls)} {method}", lambda: [full_name(it) for it in _choose(cls, heirs, method)])
    return [choice for name in names for choice in (cls, *heirs) if full_name(choice) == name]


def _choose(cls: Any, heirs: list[Any], method: str) -> list[Any]:
    if method:
        heirs = [heir for heir in heirs if lookup(heir, method) is lookup(cls, method)]
    analysis = Analysis(cls)
    complete = [heir for heir in heirs if not _is_incomplete(analysis.about(heir), method)]
    if _is_incomplete(analysis, method) and (complete or is_declared_abstract(cls)):
        return complete[:_MOST_HEIRS]
    hooks = _hooks(analysis, method) if method else []
    read = analysis.looked_at(accessors(lookup(cls, method), method)) if method else {}
    others = [heir for heir in complete if _differs(analysis.about(heir), cls, hooks, read)]
    if complete and is_only_a_base(cls):
        # A counterexample shrinks to the first choice, so it has the base only if no real class will do.
        real = [heir for heir in complete if not is_only_a_base(heir) and not heir.__name__.startswith("_")]
        return [*list(dict.fromkeys([*(real or complete)[:1], *others]))[:_MOST_HEIRS], cls]
    return [cls, *others[:_MOST_HEIRS]]


def _differs(analysis: Analysis, cls: Any, hooks: list[str], read: Names) -> bool:
    """Tell whether a subclass overrides something that a method uses, or sets an attribute that it reads."""
    heir = analysis.cls
    if any([lookup(heir, name) is not lookup(cls, name) for name in hooks]):
        return True
    added = [
        node for name, nodes in _members(heir).items() if lookup(heir, name) is not lookup(cls, name) for node in nodes
    ]
    analysis.of(added)
    return any([name in read for node in added for name in analysis.direct[node].writes()])


def is_only_a_base(cls: Any) -> bool:
    """Tell a class that its package never calls, and that is either private or has a subclass which it does call."""
    heirs = heirs_of(cls) if is_users(cls) else []
    return bool(heirs) and not _is_made(cls) and (cls.__name__.startswith("_") or any(map(_is_made, heirs)))


def _is_made(cls: Any) -> bool:
    file = (instance_dict(modules[cls.__module__]) or {}).get("__file__") if is_users(cls) else None
    return file is not None and host.mentions(file, cls.__name__)["is_made"]


def _hooks(analysis: Analysis, method: str) -> list[str]:
    """List the members of the class that a method uses."""
    cls = analysis.cls
    used = analysis.of(accessors(lookup(cls, method), method))
    members = _members(cls).items()
    return [name for name, nodes in members if name in used.reads or any([node in used.callees for node in nodes])]


def _members(cls: Any) -> dict[str, list[Node]]:
    names = [name for base in cls.__mro__[:-1] for name in instance_dict(base) or ()]
    members = {name: lookup(cls, name) for name in names}
    return {
        name: accessors(member, name) + accessors(member, name, True)
        for name, member in members.items()
        if not is_placeholder(member)
    }


def _stored(analysis: Analysis) -> Names:
    nodes = [
        node
        for base in analysis.cls.__mro__[:-1]
        for name, member in (instance_dict(base) or {}).items()
        for node in accessors(member, name) + accessors(member, name, True)
    ]
    return analysis.of(nodes).stores


def _is_incomplete(analysis: Analysis, method: str) -> bool:
    """Tell whether the method, or any method, reads an attribute that only a subclass gives a value."""
    cls = analysis.cls
    if is_declared_abstract(cls):
        return True
    heirs = heirs_of(cls)
    if not heirs:
        return False
    members = _members(cls)
    names = [method, "__init__"] if method else list(members)
    read = analysis.of([node for name in names for node in members.get(name, ())]).reads
    given = _stored(analysis) | {
        field.name: True for field in annotated_fields(cls) if "__dataclass_fields__" in members
    }
    lacked = [name for name in read if name not in given and name != EVERYTHING and _is_blank(lookup(cls, name))]
    for heir in heirs if lacked else ():
        stored = _stored(analysis.about(heir))
        if any([name in stored or not _is_blank(lookup(heir, name)) for name in lacked]):
            return True
    return False


def _is_blank(member: Any) -> bool:
    return not is_placeholder(member) and (member is MISSING or member is None or member is NotImplemented)
