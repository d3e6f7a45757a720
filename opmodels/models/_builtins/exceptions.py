"""`BaseException`, and the exceptions that ordinary operations raise."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, instance_dict, is_instance, new_object, set_slot, to_tuple, type_of

from .code_objects import traceback
from .support import field, type_name

__all__ = [
    "ArithmeticError",
    "AssertionError",
    "AttributeError",
    "BaseException",
    "Exception",
    "GeneratorExit",
    "IndexError",
    "KeyError",
    "LookupError",
    "NameError",
    "NotImplementedError",
    "OverflowError",
    "RecursionError",
    "RuntimeError",
    "StopIteration",
    "SystemExit",
    "TypeError",
    "UnboundLocalError",
    "ValueError",
    "ZeroDivisionError",
]


class BaseException:
    __suppress_context__ = field("__suppress_context__", False)

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        made = new_object(cls)
        set_slot(made, "args", arguments)
        return made

    def __init__(self, /, *arguments: Any, **keywords: Any) -> None:
        if keywords:
            raise TypeError(f"{type_name(self)}() takes no keyword arguments")
        set_slot(self, "args", arguments)

    @property
    def args(self) -> Any:
        return get_slot(self, "args", ())

    @args.setter
    def args(self, arguments: Any) -> None:
        set_slot(self, "args", to_tuple(arguments))

    @property
    def __cause__(self) -> Any:
        return get_slot(self, "__cause__", None)

    @__cause__.setter
    def __cause__(self, cause: Any) -> None:
        _link(self, "cause", cause)
        set_slot(self, "__suppress_context__", True)

    @property
    def __context__(self) -> Any:
        return get_slot(self, "__context__", None)

    @__context__.setter
    def __context__(self, context: Any) -> None:
        _link(self, "context", context)

    @property
    def __traceback__(self) -> Any:
        if get_slot(self, "__traceback__") is MISSING:
            if get_slot(self, "raised") is MISSING:
                return None
            set_slot(self, "__traceback__", new_object(traceback))
        return get_slot(self, "__traceback__")

    @__traceback__.setter
    def __traceback__(self, frames: Any) -> None:
        if frames is not None and not is_instance(frames, traceback):
            raise TypeError("__traceback__ must be a traceback or None")
        set_slot(self, "__traceback__", MISSING if frames is None else frames)
        if frames is None:
            set_slot(self, "raised", MISSING)

    def with_traceback(self, frames: Any, /) -> Any:
        self.__traceback__ = frames
        return self

    def add_note(self, note: Any, /) -> None:
        if not is_instance(note, str):
            raise TypeError(f"note must be a str, not '{type_name(note)}'")
        notes = get_attribute(self, "__notes__", MISSING)
        if notes is MISSING:
            notes = self.__notes__ = []
        elif not is_instance(notes, list):
            raise TypeError("Cannot add note: __notes__ is not a list")
        notes.append(note)

    def __str__(self) -> str:
        arguments = get_slot(self, "args", ())
        if len(arguments) == 1:
            return str(arguments[0])
        return str(arguments) if arguments else ""

    def __repr__(self) -> str:
        arguments = get_slot(self, "args", ())
        if len(arguments) == 1:
            return f"{type_name(self)}({arguments[0]!r})"
        return f"{type_name(self)}{arguments!r}"

    def __reduce__(self) -> Any:
        attributes = instance_dict(self)
        return (type_of(self), self.args, attributes) if attributes else (type_of(self), self.args)

    def __setstate__(self, state: Any, /) -> None:
        if state is not None:
            for name, value in state.items():
                setattr(self, name, value)


def _link(exception: Any, role: str, other: Any) -> None:
    if other is not None and not is_instance(other, BaseException):
        raise TypeError(f"exception {role} must be None or derive from BaseException")
    set_slot(exception, "__" + role + "__", other)


class GeneratorExit(BaseException):
    pass


class SystemExit(BaseException):
    code = field("code")

    def __init__(self, /, *arguments: Any) -> None:
        set_slot(self, "args", arguments)
        if arguments:
            set_slot(self, "code", arguments[0] if len(arguments) == 1 else arguments)


class Exception(BaseException):
    pass


class ArithmeticError(Exception):
    pass


class OverflowError(ArithmeticError):
    pass


class ZeroDivisionError(ArithmeticError):
    pass


class AssertionError(Exception):
    pass


class AttributeError(Exception):
    name = field("name")
    obj = field("obj")

    def __init__(self, /, *arguments: Any, name: Any = None, obj: Any = None) -> None:
        set_slot(self, "args", arguments)
        set_slot(self, "name", name)
        set_slot(self, "obj", obj)


class LookupError(Exception):
    pass


class IndexError(LookupError):
    pass


class KeyError(LookupError):
    def __str__(self) -> str:
        arguments = get_slot(self, "args", ())
        return repr(arguments[0]) if len(arguments) == 1 else BaseException.__str__(self)


class NameError(Exception):
    name = field("name")

    def __init__(self, /, *arguments: Any, name: Any = None) -> None:
        set_slot(self, "args", arguments)
        set_slot(self, "name", name)


class UnboundLocalError(NameError):
    pass


class RuntimeError(Exception):
    pass


class NotImplementedError(RuntimeError):
    pass


class RecursionError(RuntimeError):
    pass


class StopIteration(Exception):
    value = field("value")

    def __init__(self, /, *arguments: Any) -> None:
        set_slot(self, "args", arguments)
        set_slot(self, "value", arguments[0] if arguments else None)


class TypeError(Exception):
    pass


class ValueError(Exception):
    pass
