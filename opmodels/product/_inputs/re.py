"""Inputs that are patterns and matches. A pattern cannot be symbolic, so those of the module stand for all."""

from typing import Any

from _prim import host, is_concrete, is_instance, is_symbolic_run, load_model, note, set_slot, type_of

from .._harness import failures
from .._harness.draws import any_bytes, any_str
from .._harness.inputs import Place, argument, one_of
from .._harness.instances import accepted, construct
from .._harness.spelling import sketch, spelled
from .._import import is_placeholder

_MOST_PATTERNS = 4
_SAMPLES = (r"(\w+)", r"(\s)?")


def _sources(arguments: Any, place: Place) -> list[tuple[Any, int]]:
    """List the text and the flags of the module's and the class's patterns that have the groups in use."""
    kind = bytes if place.scope.resolve(argument(arguments, 0)) is bytes else str
    owner = place.scope.owner
    seen = [*(vars(owner).values() if owner is not None else ()), *place.scope.names.values()]
    patterns = [item for item in seen if not is_placeholder(item) and is_instance(item, load_model("re").Pattern)]
    patterns = [item for item in patterns if is_instance(item.pattern, kind)]
    groups = host.planned(place.key("groups")) or []
    fitting = [item for item in patterns if all([name in item.groupindex for name in groups])]
    found = [(item.pattern, int(item.flags)) for item in fitting or patterns]
    return list(dict.fromkeys(found))[:_MOST_PATTERNS] or [
        (text.encode() if kind is bytes else text, 0) for text in _SAMPLES
    ]


def _any_of_patterns(arguments: Any, place: Place, what: str, make: Any) -> Any:
    sources = _sources(arguments, place)
    note("assumption", f"`{place.path()}` is {what} {' or '.join([repr(text) for text, _ in sources])}")
    if not is_symbolic_run():
        failures.judges["re"] = _judge
    return one_of(sources, lambda source: make(_compiled(*source)))


def _compiled(text: Any, flags: int) -> Any:
    re = load_model("re")
    return construct(re.compile, [text, flags] if flags not in (0, re.UNICODE) else [text], {})


def _judge(exception: BaseException) -> None:
    """The function may be meant for a pattern with other groups."""
    if is_instance(exception, (IndexError, KeyError, TypeError, AttributeError)):
        host.tell_misfit()


def _record_group(place: Place, group: Any) -> None:
    known = host.planned(place.key("groups")) or []
    if is_concrete(group) and type_of(group) is str and group not in known:
        host.tell_plan(place.key("groups"), [*known, group])


def _any_pattern(cls: Any, arguments: Any, place: Place) -> Any:
    return _any_of_patterns(arguments, place, "the pattern", lambda pattern: pattern)


def _any_match(cls: Any, arguments: Any, place: Place) -> Any:
    def make(pattern: Any) -> Any:
        text = any_str() if is_instance(pattern.pattern, str) else any_bytes()

        def search() -> Any:
            match = pattern.search(text)
            if match is None:
                raise ValueError
            if host.is_planning():
                host.tell_open_input()
                set_slot(match, ".on missing group", place.bound(_record_group))
            return match

        return spelled(accepted(cls, search), lambda: f"{sketch(pattern)}.search({sketch(text)})")

    return _any_of_patterns(arguments, place, "a match of", make)


BUILDERS = {"Pattern": _any_pattern, "Match": _any_match}
