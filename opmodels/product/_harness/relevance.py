"""Chooses the earlier calls that can matter: those that may change what the function reads, or what another reads.

The choice also rests on what the attributes hold. Planning sees only small inputs, so each symbolic run checks that.
"""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    each,
    get_slot,
    host,
    instance_dict,
    is_concrete,
    is_immutable,
    is_instance,
    is_symbolic_run,
    lookup,
    type_of,
    unsupported,
)

from .._contracts.invariants import has_invariant
from .._import import is_placeholder
from .effects import EVERYTHING, IMMUTABLE, Analysis, Names, overlap
from .instances import hides_state
from .members import Node, accessors, has_source
from .plans import full_name, planned
from .rendering import is_unknown_input
from .snapshots import fields_of

# fmt: off
_OPERATORS = (
    "__setitem__", "__delitem__", "__getitem__", "__call__", "__next__", "__enter__", "__exit__", "__iadd__",
    "__isub__", "__imul__", "__ior__", "__iand__", "__ixor__",
)
# fmt: on

type Method = list[str]
"""A name, and `setter`, `deleter` or nothing."""
type Survey = dict[str, Any]
"""The effects of each public method, what the function `reads` and `gives`, and the classes that were `held`."""


def has_changers(cls: Any) -> bool:
    return bool(planned(f"changes {full_name(cls)}", lambda: bool(_survey(cls, {}, None)["methods"])))


def earlier_calls(value: Any, name: str, users: Callable[[], list[Node] | None]) -> list[Method]:
    """`users` finds the functions that get the object, or gives `None` when all of its state matters."""
    cls = type_of(value)
    key = f"{name} {full_name(cls)}"
    if host.is_planning():
        _plan(key, value, users)
    choice = planned(f"calls {key}", lambda: _choose(_survey(cls, {}, users()), {}))
    held, frozen = choice["held"], choice["frozen"]
    if is_symbolic_run() and (held or frozen):
        fields = fields_of(value)
        for attribute in dict.fromkeys([*held, *frozen]):
            if not _is_as_planned(fields.get(attribute, MISSING), held.get(attribute), attribute in frozen):
                unsupported(f"the earlier calls of `{name}`, whose `{attribute}` holds what a small input did not show")
    methods: list[Method] = choice["methods"]
    return methods


def _plan(key: str, value: Any, users: Callable[[], list[Node] | None]) -> None:
    """What one run has seen to be of another class, or to be mutable, stays so for the later ones."""
    fields, survey = fields_of(value), host.planned(f"effects {key}")
    varied = [] if survey is None else survey["varied"]
    held = {} if survey is None else survey["held"]
    others = [name for name in held if not _surely(_is_as_planned(fields.get(name, MISSING), held[name], False))]
    if survey is None or others:
        known = {name: item for name, item in fields.items() if name not in varied + others}
        survey = _survey(type_of(value), known, users()) | {"varied": varied + others}
        host.tell_plan(f"effects {key}", survey)
    mutable = (host.planned(f"calls {key}") or {}).get("mutable", [])
    changed = {name: True for method in survey["methods"] for name in method["changes"] if name not in mutable}
    frozen = {name: True for name in changed if _surely(each(_is_frozen, fields.get(name, MISSING)))}
    mutable += [name for name in changed if name not in frozen]
    host.tell_plan(f"calls {key}", _choose(survey, frozen) | {"mutable": mutable})


def _surely(condition: bool) -> bool:
    return is_concrete(condition) and condition


def _is_as_planned(item: Any, held: str | None, is_frozen: bool) -> bool:
    def check(one: Any) -> bool:
        is_same = held is None or is_unknown_input(one) or full_name(type_of(one)) == held
        return is_same and (not is_frozen or _is_frozen(one))

    return each(check, item)


def _is_frozen(item: Any) -> bool:
    """Tell what nothing can change in place. Any use of a placeholder is undecided, and a callback keeps nothing."""
    if item is MISSING:
        return False
    if is_unknown_input(item) or item is None or type_of(item) in IMMUTABLE:
        return True
    if type_of(item) is tuple:
        return all([each(_is_frozen, part) for part in item])
    return is_immutable(item) if is_instance(item, type) else get_slot(item, ".callback") is not MISSING


def _survey(cls: Any, fields: dict[str, Any], users: list[Node] | None) -> Survey:
    if hides_state(cls) or hasattr(cls, "__members__"):
        return {"methods": [], "held": {}}
    analysis = Analysis(cls, fields)
    methods = [(method, analysis.of(nodes)) for method, nodes in _public_methods(cls)]
    methods = [(method, effects) for method, effects in methods if effects.writes() or _is_cached(cls, method[0])]
    if not methods:
        return {"methods": [], "held": analysis.held}
    analysis.of([node for name in ("__init__", "__post_init__") for node in accessors(lookup(cls, name), name)])
    reads = {EVERYTHING: True} if users is None or has_invariant(cls) else analysis.looked_at(users)
    gives = reads if users is None else analysis.of(users).reads
    described = [
        {
            "method": method,
            "stores": effects.stores | {method[0]: True},
            "changes": analysis.sharers(effects.changes),
            "deletes": effects.deletes,
            "reads": effects.reads,
        }
        for method, effects in methods
    ]
    return {"methods": described, "reads": reads, "gives": gives, "held": analysis.held}


def _choose(survey: Survey, frozen: Names) -> dict[str, Any]:
    """`frozen` are the attributes that the constructor leaves with values which cannot change in place."""
    methods, read = survey["methods"], survey.get("reads", {})
    stored = {name: True for method in methods for name in method["stores"]}
    frozen = {name: True for name in frozen if not overlap(stored, {name: True})}
    chosen: list[Method] = []
    for _ in methods:
        count = len(chosen)
        for method in [method for method in methods if method["method"] not in chosen]:
            written = method["stores"] | {name: True for name in method["changes"] if name not in frozen}
            if overlap(written, read) or overlap(method["deletes"], survey["gives"]):
                chosen.append(method["method"])
                read = read | method["reads"]
        if len(chosen) == count:
            break
    ordered = [method["method"] for method in methods if method["method"] in chosen]
    return {"methods": ordered, "held": survey["held"], "frozen": list(frozen)}


def _is_cached(cls: Any, name: str) -> bool:
    return bool(type_of(lookup(cls, name)).__name__ == "cached_property")


def _public_methods(cls: Any) -> list[tuple[Method, list[Node]]]:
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
