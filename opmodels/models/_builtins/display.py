"""The `repr` of containers, which may contain themselves."""

from typing import Any

from _prim import identity, lazy, list_append, list_truncate, to_tuple

_being_shown: list[int] = []


def show(container: Any, describe: Any, opening: str, closing: str, repeated: str) -> str:
    """Join the parts that `describe(container)` gives, or give `repeated` for a container met inside itself."""
    number = identity(container)
    if number in _being_shown:
        return repeated
    depth = len(_being_shown)
    list_append(_being_shown, number)
    try:
        return enclose(opening, describe(container), closing)
    finally:
        list_truncate(_being_shown, depth)


def enclose(opening: str, parts: list[str], closing: str) -> str:
    return lazy(_join, opening, to_tuple(parts), closing)


def _join(opening: str, parts: tuple[str, ...], closing: str) -> str:
    return opening + ", ".join(parts) + closing


def describe_items(items: Any) -> list[str]:
    return [repr(item) for item in items]
