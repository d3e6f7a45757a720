"""`BaseException`, and the exceptions that ordinary operations raise."""

from typing import Any, NoReturn

from _prim import MISSING, get_attribute, get_slot, instance_dict, is_instance, new_object, set_slot, to_tuple, type_of

from .code_objects import traceback
from .support import attribute, field, type_name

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


def _kept(name: str) -> Any:
    def refuse(exception: Any) -> NoReturn:
        raise TypeError(f"{name} may not be deleted")

    return refuse


def _link(exception: Any, role: str, other: Any) -> None:
    if other is not None and not is_instance(other, BaseException):
        raise TypeError(f"exception {role} must be None or derive from BaseException")
    set_slot(exception, "__" + role + "__", other)


def _set_cause(exception: Any, cause: Any) -> None:
    _link(exception, "cause", cause)
    set_slot(exception, "__suppress_context__", True)


def _set_context(exception: Any, context: Any) -> None:
    _link(exception, "context", context)


def _set_suppression(exception: Any, flag: Any = MISSING) -> None:
    if type_of(flag) is not bool:
        raise TypeError(
            "can't delete numeric/char attribute" if flag is MISSING else "attribute value type must be bool"
        )
    set_slot(exception, "__suppress_context__", flag)


def _traceback_of(exception: Any) -> Any:
    if get_slot(exception, "__traceback__") is MISSING:
        if get_slot(exception, "raised") is MISSING:
            return None
        set_slot(exception, "__traceback__", new_object(traceback))
    return get_slot(exception, "__traceback__")


def _set_traceback(exception: Any, frames: Any) -> None:
    if frames is not None and not is_instance(frames, traceback):
        raise TypeError("__traceback__ must be a traceback or None")
    set_slot(exception, "__traceback__", MISSING if frames is None else frames)
    if frames is None:
        set_slot(exception, "raised", MISSING)


class BaseException:
    __suppress_context__ = attribute(
        lambda self: get_slot(self, "__suppress_context__", False), _set_suppression, _set_suppression
    )

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        made = new_object(cls)
        set_slot(made, "args", arguments)
        return made

    def __init__(self, /, *arguments: Any, **keywords: Any) -> None:
        if keywords:
            raise TypeError(f"{type_name(self)}() takes no keyword arguments")
        set_slot(self, "args", arguments)

    args = attribute(
        lambda self: get_slot(self, "args", ()),
        lambda self, arguments: set_slot(self, "args", to_tuple(arguments)),
        _kept("args"),
    )
    __cause__ = attribute(lambda self: get_slot(self, "__cause__", None), _set_cause, _kept("__cause__"))
    __context__ = attribute(lambda self: get_slot(self, "__context__", None), _set_context, _kept("__context__"))
    __traceback__ = attribute(_traceback_of, _set_traceback, _kept("__traceback__"))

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
            if not is_instance(state, dict):
                raise TypeError("state is not a dictionary")
            for name, value in state.items():
                setattr(self, name, value)


def refuse_made(cls: Any, made: Any) -> NoReturn:
    raise TypeError(f"calling {cls!r} should have returned an instance of BaseException, not {type_of(made)!r}")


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

    def __getstate__(self) -> Any:
        named = {} if self.name is None else {"name": self.name}
        return instance_dict(self) | named | {"args": self.args}

    def __reduce__(self) -> Any:
        return type_of(self), self.args, AttributeError.__getstate__(self)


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
