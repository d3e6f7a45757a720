"""Placeholders for inputs. A function that never looks at one behaves alike whatever stands in its place.

Any use ends the path as UNKNOWN. In a planning run, it first tells the placeholder's listener what was asked of it.
The engine knows this module by name, and looks past its frames for the code that made the use.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import (
    MISSING,
    get_slot,
    host,
    instance_dict,
    is_instance,
    lookup,
    new_object,
    set_attribute,
    set_slot,
    unsupported,
    use_site,
)

from .._import.placeholders import Unanalysed, refuse


class UnanalysedInput(Unanalysed):
    __slots__ = ()


class Use:
    """`operation` is a special method's bare name, `isinstance`, `callable`, `none`, `unpack` or nothing."""

    def __init__(self, operation: str, operand: Any, is_by_model: bool, names: dict[str, Any]) -> None:
        self.operation = operation
        self.operand = operand
        self.is_by_model = is_by_model
        self.names = names


_first: list[Callable[[Use], None]] = []
"""The listener of the first placeholder that the run built."""


def placeholder(detail: str, listener: Callable[[Use], None] | None = None, unlike: tuple[Any, ...] = ()) -> Any:
    """Stand for any value but an instance of the classes `unlike`. `detail` says why a use is undecided."""
    stand_in = new_object(UnanalysedInput)
    set_slot(stand_in, ".cut", lambda: unsupported(detail))
    set_slot(stand_in, ".unlike", unlike)
    set_slot(stand_in, ".may be none", type(None) not in unlike)
    if listener is not None:
        host.tell_open_input()
        set_slot(stand_in, ".listener", listener)
        if not _first:
            _first.append(listener)
    return stand_in


def use(stand_in: Any, operation: str = "", operand: Any = MISSING) -> NoReturn:
    if get_slot(stand_in, ".cut") is MISSING:
        refuse(stand_in)  # It stands for what an import could not work out.
    listener = get_slot(stand_in, ".listener", None)
    if listener is not None:
        is_by_model, names, special, count = use_site()
        listener(Use(special or operation, count if special == "unpack" else operand, is_by_model, names))
    cut: Callable[[], NoReturn] = get_slot(stand_in, ".cut")
    cut()


def use_any() -> None:
    """The engine is about to reject a placeholder, and does not say which. Start with the first that is still open."""
    for listener in _first:
        listener(Use("", MISSING, True, {}))


def is_input_instance(stand_in: Any, classes: Any) -> bool:
    """`isinstance`, which only the classes that an input is unlike can answer."""
    asked, unlike = listed_classes(classes), get_slot(stand_in, ".unlike", ())
    if asked is not None and object in asked:
        return True
    if asked is None or not all([any([base in cls.__mro__ for base in unlike]) for cls in asked]):
        use(stand_in, "isinstance", asked)
    return False


def listed_classes(classes: Any) -> list[Any] | None:
    """Flatten the second argument of `isinstance`, or give `None` if it is not made of classes."""
    if is_instance(classes, type):
        return [classes]
    if type(classes).__name__ in ("UnionType", "_UnionGenericAlias"):
        classes = classes.__args__
    elif type(classes).__name__ == "_SpecialGenericAlias":
        classes = (classes.__origin__,)
    if not is_instance(classes, tuple):
        return None
    parts = [listed_classes(part) for part in classes]
    return None if None in parts else [cls for part in parts for cls in part or ()]


def _listen_to_everything() -> None:
    def method(operation: str) -> Any:
        return lambda self, operand=MISSING, /, *rest, **keywords: use(self, operation, operand)

    for name in instance_dict(Unanalysed):
        if callable(lookup(Unanalysed, name)):
            set_attribute(UnanalysedInput, name, method(name.strip("_")))


_listen_to_everything()
