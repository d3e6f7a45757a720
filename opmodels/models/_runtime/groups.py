"""`except*` (PEP 654)."""

from typing import Any

from _prim import exception_matches, is_instance, is_subclass, type_of


class Sorting:
    """One exception on its way through the clauses of a `try`."""

    __slots__ = ("original", "raised", "reraised", "rest", "taken")

    def __init__(self, original: Any) -> None:
        self.original = self.rest = original
        self.taken: Any = None
        self.raised: list[Any] = []
        self.reraised: list[Any] = []


def take_match(sorting: Sorting, classes: Any) -> Any:
    """Split off the part that a clause handles, as a group, or give `None`."""
    matches_whole = exception_matches(sorting.original if sorting.rest is None else sorting.rest, classes)
    for cls in classes if type_of(classes) is tuple else (classes,):
        if is_subclass(cls, BaseExceptionGroup):
            raise TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
    rest = sorting.rest
    sorting.taken = None
    if rest is not None and matches_whole:
        sorting.taken = rest if is_instance(rest, BaseExceptionGroup) else BaseExceptionGroup("", (rest,))
        sorting.rest = None
    elif is_instance(rest, BaseExceptionGroup):
        sorting.taken, unmatched = rest.split(classes)
        if sorting.taken is not None:
            sorting.rest = unmatched
    return sorting.taken


def record_raised(sorting: Sorting, exception: Any, raises_by_name: bool) -> None:
    """Keep what a clause raised. Only a bare `raise` puts the clause's part back in the original group."""
    is_put_back = exception is sorting.taken and not raises_by_name
    (sorting.reraised if is_put_back else sorting.raised).append(exception)


def remainder(sorting: Sorting) -> Any:
    """Give what the statement raises in the end, or `None`."""
    unhandled = sorting.reraised if sorting.rest is None else [*sorting.reraised, sorting.rest]
    if unhandled and is_instance(sorting.original, BaseExceptionGroup):
        kept = [leaf for part in unhandled for leaf in _leaves(part)]
        unhandled = [sorting.original.subgroup(lambda member: any(member is leaf for leaf in kept))]
    results = sorting.raised + unhandled
    if len(results) > 1:
        return BaseExceptionGroup("", results)
    return results[0] if results else None


def _leaves(exception: Any) -> list[Any]:
    if not is_instance(exception, BaseExceptionGroup):
        return [exception]
    return [leaf for member in exception.exceptions for leaf in _leaves(member)]
