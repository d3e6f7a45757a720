"""Builds an input with no type, or with `Any` or `object`, as far as the plan has found it to be used.

It is an instance of a class that the code tests it for, or else the rest: a value of a guessed type, or a placeholder.
"""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, get_slot, host, is_instance, is_symbolic_run, note, type_of

from . import failures
from .guesses import Guess, annotation_of, candidates, describe, named_class
from .inputs import any_value, one_of
from .nesting import is_too_deep
from .payloads import any_duck, any_json
from .places import Place
from .plans import full_name
from .registry import is_users
from .rendering import is_unknown_input
from .signatures import Scope
from .unknowns import Use, placeholder

_DEEPEST_TESTS = 4
"""A function that tests each item of each item would otherwise deepen its input without end."""

_guessed: list[Any] = []
"""The classes of a replay's guessed values."""
_rests: dict[str, bool] = {}
"""In a planning run, the keys to tell if the inputs that are of none of their tested classes get to the end."""


def any_untyped(place: Place, why: str) -> Any:
    guess = host.planned(place.key("type"))
    if guess is not None and guess["form"] == "json":
        return any_json(place)
    classes = [named_class(name) for name in host.planned(place.key("tested")) or ()]
    tested = [cls for cls in classes if cls is not type_of(None)]
    if int in tested and bool not in tested:
        classes.append(bool)  # It passes the same test.
    peer = place.scope.peer if place.parameter is not None else None
    has_rest = guess is None or guess["form"] != "nothing"
    if tested and peer is None and _is_unannotated(place) and not host.is_planning():
        has_rest = has_rest and host.planned(place.key("passes")) is not None
    if tested:
        others = ", or of an unrelated class" if has_rest else ""
        note("assumption", f"`{place.path()}` is taken to be {_either(tested)}{others}, from the tests of its class")
    if peer is not None:
        note("assumption", f"`{place.name}` is {'not of a subclass of' if has_rest else 'a'} {peer.__name__}")
        classes.insert(0, peer)
    alternatives = [cls for cls in classes if not is_too_deep(cls, place)]
    if has_rest:
        alternatives.append(MISSING)
    if not alternatives:
        return place.lacks_values(why) if place.default() is MISSING else place.default()

    def make(cls: Any) -> Any:
        if cls is MISSING:
            if tested and host.is_planning():
                _rests[place.key("passes")] = True
            return _any_rest(place, why, guess, classes)
        if cls is peer:
            return any_value(peer, place.seen_from(Scope(place.scope.names, peer)))
        return _guessed_value(any_value(cls, place))

    return make(alternatives[0]) if len(alternatives) == 1 else one_of(alternatives, make)


def keeps_default(place: Place) -> bool:
    """Tell whether a parameter is only tried with its default."""
    guess = host.planned(place.key("type"))
    if guess is None or guess["form"] != "nothing" or host.planned(place.key("tested")):
        return False
    note("assumption", f"`{place.name}` has its default value")
    return True


def is_guessed_as(cls: Any, place: Place) -> bool:
    """Tell whether the plan has just that type for the keys of a dict, and say so."""
    guess = host.planned(place.key("type"))
    if guess is None or guess["value"] != full_name(cls) or host.planned(place.key("tested")):
        return False
    note("assumption", f"`{place.path()}` is taken to be {cls.__name__}, from {guess['source']}")
    return True


def _is_unannotated(place: Place) -> bool:
    return place.parameter is None or place.parameter.annotation is MISSING


def _either(classes: list[Any]) -> str:
    return " or ".join([cls.__name__ for cls in classes])


def _any_rest(place: Place, why: str, guess: Guess | None, classes: list[Any]) -> Any:
    if guess is None:
        unlike = (*classes, type_of(None)) if place.default() is None else tuple(classes)
        return placeholder(
            place.complaint(why), place.bound(_learn, tuple(classes)) if host.is_planning() else None, unlike
        )
    annotation = None if guess["form"] == "duck" else annotation_of(guess, place)
    if annotation is not None and is_too_deep(annotation, place):
        return place.lacks_values(why) if place.default() is MISSING else place.default()
    if annotation is None:
        return _guessed_value(any_duck(place))
    note("assumption", f"`{place.path()}` is taken to be {describe(guess)}, from {guess['source']}")
    value = any_value(annotation, place)
    return value if guess["is_exact"] else _guessed_value(value)


def _learn(place: Place, known: tuple[Any, ...], use: Use) -> None:
    """Note what a planning run has asked of a placeholder."""
    asked = None
    if use.operation == "none":
        asked = [type_of(None)]
    elif use.operation == "callable":
        asked = [Callable]
    elif use.operation == "isinstance" and not use.is_by_model:
        asked = use.operand
    names = [full_name(cls) for cls in asked or () if cls not in known]
    is_testable = bool(names) and all([named_class(full_name(cls)) is cls for cls in asked or ()])
    if is_testable and place.level < _DEEPEST_TESTS:
        listed = host.planned(place.key("tested")) or []
        host.tell_plan(place.key("tested"), list(dict.fromkeys(listed + names)))
    else:
        host.tell_choice(place.key("type"), candidates(place, use, list(known)))


def note_completion() -> None:
    """A value of another class that is only ever rejected needs no trying."""
    for key in _rests:
        host.tell_plan(key, True)


def _guessed_value(value: Any) -> Any:
    if not is_symbolic_run():
        _guessed.append(None if is_unknown_input(value) else type_of(value))
        failures.judges["untyped"] = _judge
    return value


def _judge(exception: BaseException) -> None:
    """Tell the driver if a failure may only need another kind of value."""
    if not is_instance(exception, (TypeError, AttributeError)):
        return
    if is_instance(exception, AttributeError) and get_slot(exception, "name", None) is not None:
        cls = type_of(get_slot(exception, "obj", None))
        if cls not in _guessed and (cls is type_of(None) or cls.__name__ == "module" or is_users(cls)):
            return
    host.tell_misfit()
