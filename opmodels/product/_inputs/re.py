"""Inputs that are patterns and matches. A pattern cannot be symbolic, so those of the module stand for all."""

from typing import Any

from _prim import host, is_instance, is_symbolic_run, load_model, note

from .._harness import failures
from .._harness.draws import any_bytes, any_str
from .._harness.inputs import Place, argument, one_of
from .._harness.instances import accepted, construct
from .._harness.spelling import sketch, spelled
from .._import import is_placeholder

_MOST_PATTERNS = 4
_SAMPLES = (r"(\w+)", r"(\s)?")


def _sources(arguments: Any, place: Place) -> list[tuple[Any, int]]:
    """List the text and the flags of the patterns that the module or the class names."""
    kind = bytes if place.scope.resolve(argument(arguments, 0)) is bytes else str
    owner = place.scope.owner
    seen = [*(vars(owner).values() if owner is not None else ()), *place.scope.names.values()]
    patterns = [item for item in seen if not is_placeholder(item) and is_instance(item, load_model("re").Pattern)]
    found = [(item.pattern, int(item.flags)) for item in patterns if is_instance(item.pattern, kind)]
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


def _any_pattern(cls: Any, arguments: Any, place: Place) -> Any:
    return _any_of_patterns(arguments, place, "the pattern", lambda pattern: pattern)


def _any_match(cls: Any, arguments: Any, place: Place) -> Any:
    def make(pattern: Any) -> Any:
        text = any_str() if is_instance(pattern.pattern, str) else any_bytes()

        def search() -> Any:
            match = pattern.search(text)
            if match is None:
                raise ValueError
            return match

        return spelled(accepted(cls, search), lambda: f"{sketch(pattern)}.search({sketch(text)})")

    return _any_of_patterns(arguments, place, "a match of", make)


BUILDERS = {"Pattern": _any_pattern, "Match": _any_match}
