"""Builds dicts and objects whose keys and attributes are those that the code asks for, and JSON values.

A planning run builds a recorder in place of each, which makes up an entry when it is first asked for.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from _prim import (
    MISSING,
    assume,
    draw_bool,
    draw_float,
    draw_int,
    draw_str_unlike,
    get_slot,
    host,
    is_concrete,
    is_instance,
    is_symbolic_run,
    lookup,
    note,
    set_slot,
    type_of,
)

from .draws import any_int, any_list, any_str, most_items
from .guesses import candidates, json_guess
from .inputs import one_of
from .instances import construct
from .places import Place
from .rendering import is_unknown_input
from .spelling import is_spelled
from .unknowns import Use, placeholder
from .untyped import any_untyped

_KINDS = (type(None), bool, int, str, list, dict, float)
_MOST_STEPS = 10
_INFINITY = float("inf")
_WHY = "is used in a way that a small input did not show"


def any_payload(place: Place, holds_json: bool) -> dict[str, Any]:
    """Build a dict with str keys and values of any type. Each key that the code names has a value of its own."""
    make = _any_json_part if holds_json else lambda inner: any_untyped(inner, "has no type")
    named = host.planned(place.key("keys")) or []
    entries: dict[str, Any] = {}
    if host.is_planning():
        host.tell_open_input()
        entries = _KeyRecorder()
        set_slot(entries, ".named", {})
        set_slot(entries, ".asked", dict.fromkeys(named))
        set_slot(entries, ".record", place.bound(_record_key, make))
        set_slot(entries, ".see whole", place.bound(_record_whole))
    if named:
        note("assumption", f"the keys of `{place.path()}` that the code names come first, in one order")
    for key in named:
        if draw_bool():
            entries[key] = make(place.within(f"[{key!r}]"))
    rest = place.within("[]")
    # Each other key must differ from all the rest, which costs much and shows only to code that goes through the dict.
    is_whole = host.planned(place.key("whole")) is not None or not (named or place.level)
    if not is_whole:
        note("assumption", f"a dict in `{place.name}` that the code only looks into has at most one other key")
    for _ in range(_any_size(place) if is_whole else draw_int(0, min(1, most_items()))):
        key = draw_str_unlike(host.str_length(), named)  # The draws above cover those entries.
        value = make(rest)
        is_new = not dict.__contains__(entries, key)
        if is_symbolic_run():
            assume(is_new)  # A smaller size gives whatever a repeated key would.
        if not is_concrete(key) or (is_new and key not in named):
            entries[key] = value
    return entries


def _any_size(place: Place) -> int:
    """A key that the code names leads to one value, so only the other steps use up the depth."""
    return 0 if place.steps.count("[]") + place.steps.count("[:]") >= host.most_depth() else draw_int(0, most_items())


class _KeyRecorder(dict[Any, Any]):
    """The slot `.named` has the entries under fixed keys. A lookup among all would seem to use the others too."""

    def __bool__(self) -> bool:
        return dict.__len__(self) > 0

    def __setitem__(self, key: Any, value: Any) -> None:
        if _is_fixed(key):
            get_slot(self, ".named")[key] = value
        dict.__setitem__(self, key, value)


def _is_fixed(key: Any) -> bool:
    return not is_unknown_input(key) and is_concrete(key) and type_of(key) is str and key.isprintable()


def _record_key(place: Place, make: Callable[[Place], Any], recorder: Any, key: str) -> None:
    if place.level < _MOST_STEPS:
        _add(place.key("keys"), key)
        if draw_bool():
            recorder[key] = make(place.within(f"[{key!r}]"))


def _recording(name: str) -> Any:
    def method(recorder: Any, key: Any, /, *rest: Any) -> Any:
        if not _is_fixed(key):
            get_slot(recorder, ".see whole")()
            return lookup(dict, name)(recorder, key, *rest)
        asked, named = get_slot(recorder, ".asked"), get_slot(recorder, ".named")
        if key not in asked:
            asked[key] = None
            if key not in named:
                get_slot(recorder, ".record")(recorder, key)
        if name in ("pop", "setdefault"):
            lookup(dict, name)(recorder, key, *(rest or (None,)))
        return lookup(dict, name)(named, key, *rest)

    return method


def _record_whole(place: Place) -> None:
    host.tell_plan(place.key("whole"), True)


def _seeing_whole(name: str) -> Any:
    def method(recorder: Any, /, *rest: Any) -> Any:
        if not rest or is_instance(rest[0], dict):
            get_slot(recorder, ".see whole")()
        return lookup(dict, name)(recorder, *rest)

    return method


for (
    _name
) in "__iter__ __len__ __reversed__ __repr__ __eq__ __ne__ __or__ __ror__ keys values items copy popitem".split():
    setattr(_KeyRecorder, _name, _seeing_whole(_name))
for _name in ("__getitem__", "__contains__", "get", "pop", "setdefault"):
    setattr(_KeyRecorder, _name, _recording(_name))


def _add(key: str, name: str) -> None:
    known = host.planned(key) or []
    if name not in known:
        host.tell_plan(key, [*known, name])


def _any_json_part(place: Place) -> Any:
    if host.planned(place.key("type")) is not None:
        return any_untyped(place, _WHY)
    stand_in = placeholder(f"the input `{place.path()}` {_WHY}", place.bound(_learn) if host.is_planning() else None)
    set_slot(stand_in, ".spelling", "None")
    return stand_in


def _learn(place: Place, use: Use) -> None:
    """A value that is called, or asked for an attribute that no JSON value has, is some other object."""
    is_named = use.operation == "getattribute" and is_concrete(use.operand)
    is_other = use.operation == "call" or (is_named and all([lookup(cls, use.operand) is MISSING for cls in _KINDS]))
    host.tell_choice(place.key("type"), candidates(place, use, []) if is_other else [json_guess()])


def any_json(place: Place) -> Any:
    note("assumption", f"what `{place.name}` holds is JSON")

    def make(cls: Any) -> Any:
        if cls is list:
            items = place.within("[:]")
            return any_list(_any_size(place), lambda: _any_json_part(items))
        if cls is dict:
            return any_payload(place, True)
        if cls is float:
            return _any_finite()
        return draw_bool() if cls is bool else any_int() if cls is int else any_str() if cls is str else None

    return one_of(list(_KINDS), make)


def _any_finite() -> float:
    number = draw_float()
    if is_symbolic_run():
        assume(abs(number) < _INFINITY)  # JSON has no other numbers.
    return number if is_symbolic_run() or abs(number) < _INFINITY else 0.0


imitated: list[str] = []
"""The inputs to which a spelled run has given made-up methods."""


def any_duck(place: Place, cls: Any = SimpleNamespace) -> Any:
    """Build an object that has the attributes that the code reads. `cls` takes them as keywords."""
    names = host.planned(place.key("attributes")) or []
    listed = f"the attributes {', '.join(names)}" if names else "no attributes"
    note("assumption", f"`{place.path()}` is taken to be an object with {listed}, from its use")
    attributes = {name: any_untyped(place.within("." + name), "has no type") for name in names}
    if is_spelled() and any([not is_unknown_input(value) and callable(value) for value in attributes.values()]):
        imitated.append(place.path())
    if not host.is_planning():
        return construct(cls, [], attributes)
    host.tell_open_input()
    recorder = _AttributeRecorder(**attributes)
    set_slot(recorder, ".record", place.bound(_record_attribute))
    return recorder


class _AttributeRecorder(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        if not is_concrete(name) or not name.isidentifier() or (name.startswith("__") and name != "__name__"):
            raise AttributeError(name)
        value = self.__dict__[name] = get_slot(self, ".record")(name)
        return value


def _record_attribute(place: Place, name: str) -> Any:
    _add(place.key("attributes"), name)
    return any_untyped(place.within("." + name), "has no type")
