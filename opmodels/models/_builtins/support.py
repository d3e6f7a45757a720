"""Helpers that the models of several builtins share."""

from typing import Any, NoReturn

from _prim import (
    MISSING,
    get_slot,
    is_instance,
    is_subclass,
    lookup,
    new_object,
    set_slot,
    to_index,
    type_of,
    unsupported,
)


def refuse_placeholder(value: Any) -> None:
    """Must come before an error about the class of a value. A placeholder's real class is unknown."""
    if get_slot(type_of(value), "__name__") == "Unanalysed":
        repr(value)  # This ends the path.


def type_name(value: Any) -> str:
    refuse_placeholder(value)
    name: str = get_slot(type_of(value), "__name__")
    return name


def fits_word(number: int) -> bool:
    return (-0x8000_0000_0000_0000 <= number) & (number <= 0x7FFF_FFFF_FFFF_FFFF)


def to_size(value: Any) -> int:
    """Convert an argument that CPython reads as a C `ssize_t`."""
    number = to_index(value)
    if not fits_word(number):
        raise OverflowError("Python int too large to convert to C ssize_t")
    return number


def check_new(base: Any, cls: Any) -> None:
    """Check the class given to `base.__new__`."""
    if cls is base:
        return
    name = base.__name__
    if not is_instance(cls, type):
        raise TypeError(f"{name}.__new__(X): X is not a type object ({type_name(cls)})")
    if not is_subclass(cls, base):
        raise TypeError(f"{name}.__new__({cls.__name__}): {cls.__name__} is not a subtype of {name}")


def refuse_instance(cls: Any, /, *arguments: Any, **keywords: Any) -> NoReturn:
    """Stand for `__new__` in a class whose instances only the interpreter makes."""
    raise TypeError(f"cannot create '{cls.__name__}' instances")


def refuse_subclass(name: str) -> NoReturn:
    raise TypeError(f"type '{name}' is not an acceptable base type")


def attribute(read: Any, write: Any = None, delete: Any = None) -> Any:
    """Make a property without running its model, which itself has such attributes."""
    made = new_object(property)
    set_slot(made, "fget", read)
    set_slot(made, "fset", refuse_change if write is None else write)
    set_slot(made, "fdel", refuse_change if delete is None else delete)
    return made


def field(name: str, default: Any = None) -> Any:
    """Make an attribute that lives in a slot and has a value even when the slot is unset."""
    return attribute(
        lambda owner: get_slot(owner, name, default),
        lambda owner, value: set_slot(owner, name, value),
        lambda owner: set_slot(owner, name, MISSING),
    )


def computed(name: str, read: Any) -> Any:
    """Make an attribute that `read` works out, and whose assignments go to a slot."""
    return attribute(read, lambda owner, value: set_slot(owner, name, value))


def read_only(name: str) -> Any:
    """Make an attribute that shows a slot, or `None` when the slot is unset."""
    return attribute(lambda owner: get_slot(owner, name, None))


def refuse_change(owner: Any, value: Any = None) -> NoReturn:
    raise AttributeError("readonly attribute")


def undeletable(what: str) -> Any:
    """Make the deleter of an attribute that must always have a value."""

    def refuse(owner: Any) -> NoReturn:
        raise TypeError(f"can't delete {what}")

    return refuse


def unmodelled(what: str) -> Any:
    """Make an attribute that CPython has and the model lacks, so that using it is no false `AttributeError`."""

    def refuse(owner: Any, value: Any = None) -> NoReturn:
        unsupported(what)

    return attribute(refuse, refuse, refuse)


def is_iterable(value: Any) -> bool:
    cls = type_of(value)
    return lookup(cls, "__iter__") is not MISSING or lookup(cls, "__getitem__") is not MISSING


warning_hooks: list[Any] = []
"""Holds `warnings.warn` once that module is loaded. Until then no warning can be seen or be an error."""
warning_watchers: list[Any] = []
"""Likewise holds a test of whether a warning of some category may be recorded or be an error."""


def deprecate(message: str, category: Any = None) -> None:
    """Issue one of CPython's own warnings."""
    for warn in warning_hooks:
        warn(message, category or DeprecationWarning)


def deprecate_subclass(result: Any, cls: Any, method: str) -> None:
    """Warn of a conversion method that has returned an instance of a subclass."""
    if warning_hooks and type_of(result) is not cls:
        ability = f"The ability to return an instance of a strict subclass of {cls.__name__} is deprecated"
        returned = f"{method} returned non-{cls.__name__} (type {type_name(result)})."
        deprecate(f"{returned}  {ability}, and may be removed in a future version of Python.")
