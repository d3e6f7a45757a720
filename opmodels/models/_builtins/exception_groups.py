"""Exception groups."""

from typing import Any

from _prim import (
    MISSING,
    exception_matches,
    get_attribute,
    get_slot,
    is_instance,
    is_subclass,
    lookup,
    new_object,
    set_slot,
    to_tuple,
    type_of,
)

from .aliases import GenericAlias
from .support import read_only, type_name

__all__ = ["BaseExceptionGroup", "ExceptionGroup"]


class BaseExceptionGroup(BaseException):
    message = read_only("message")
    exceptions = read_only("exceptions")

    def __new__(cls, message: Any, exceptions: Any, /, **keywords: Any) -> Any:
        if not is_instance(message, str):
            raise TypeError(f"BaseExceptionGroup.__new__() argument 1 must be str, not {type_name(message)}")
        members = _members(exceptions)
        if all(is_instance(member, Exception) for member in members):
            if cls is BaseExceptionGroup:
                cls = ExceptionGroup
        elif cls is ExceptionGroup:
            raise TypeError("Cannot nest BaseExceptions in an ExceptionGroup")
        elif is_subclass(cls, Exception):
            raise TypeError(f"Cannot nest BaseExceptions in '{cls.__name__}'")
        group = new_object(cls)
        set_slot(group, "args", (message, exceptions))
        set_slot(group, "message", message)
        set_slot(group, "exceptions", members)
        return group

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def __str__(self) -> str:
        count = len(self.exceptions)
        return f"{self.message} ({count} sub-exception{'s' if count > 1 else ''})"

    def derive(self, exceptions: Any, /) -> Any:
        return BaseExceptionGroup(self.message, exceptions)

    def split(self, condition: Any, /) -> tuple[Any, Any]:
        return _split(self, _matcher(condition), True)

    def subgroup(self, condition: Any, /) -> Any:
        return _split(self, _matcher(condition), False)[0]


class ExceptionGroup(BaseExceptionGroup, Exception):
    pass


def _members(exceptions: Any) -> tuple[Any, ...]:
    if is_instance(exceptions, dict) or lookup(type_of(exceptions), "__getitem__") is MISSING:
        raise TypeError("second argument (exceptions) must be a sequence")
    members = to_tuple(exceptions)
    if not members:
        raise ValueError("second argument (exceptions) must be a non-empty sequence")
    for position, member in enumerate(members):
        if not is_instance(member, BaseException):
            raise ValueError(f"Item {position} of second argument (exceptions) is not an exception")
    return members


def _matcher(condition: Any) -> Any:
    if callable(condition) and not is_instance(condition, type):
        return condition
    for cls in condition if type_of(condition) is tuple else (condition,):
        if not (is_instance(cls, type) and is_subclass(cls, BaseException)):
            raise TypeError(
                "expected an exception type, a tuple of exception types, or a callable (other than a class)"
            )
    return lambda exception: exception_matches(exception, condition)


def _split(exception: Any, matches: Any, wants_rest: bool) -> tuple[Any, Any]:
    if matches(exception):
        return exception, None
    if not is_instance(exception, BaseExceptionGroup):
        return None, exception if wants_rest else None
    matched, rest = [], []
    for member in get_slot(exception, "exceptions"):
        inside, outside = _split(member, matches, wants_rest)
        if inside is not None:
            matched.append(inside)
        if outside is not None:
            rest.append(outside)
    return _part(exception, matched), _part(exception, rest)


def _part(group: Any, members: list[Any]) -> Any:
    """Make a group like another, of some of its members."""
    if not members:
        return None
    part = group.derive(members)
    if not is_instance(part, BaseExceptionGroup):
        raise TypeError("derive must return an instance of BaseExceptionGroup")
    part.__traceback__ = group.__traceback__
    part.__context__ = group.__context__
    part.__cause__ = group.__cause__
    notes = get_attribute(group, "__notes__", None)
    if is_instance(notes, (list, tuple)):
        part.__notes__ = list(notes)
    return part
