"""Tells a failure that is the library's answer to a senseless argument from one that the function brings about."""

from typing import Any

from _prim import MISSING, get_attribute, is_instance, type_of

from .arguments import overridden
from .calls import Call
from .rendering import is_unknown_input

_HUGE = 10**6
_DIVISIONS = [
    f"__{side}{name}__" for side in ("", "r", "i") for name in ("div", "truediv", "floordiv", "mod", "divmod")
]
_JUDGES = ("is_", "has_", "can_", "valid", "check", "verify", "try_", "safe_")
_POSITIONS = ("i", "idx", "index", "pos", "position", "offset")


def why_misuse(call: Call, error: BaseException) -> str | None:
    """An input is as plain as its failure allows, and keeps each default that it can. So what is odd is needed."""
    cls = type_of(error)
    if is_instance(error, SystemExit):
        return "exiting is how a command rejects its input"
    if cls.__name__ == "PatternError":
        return "it needs a malformed pattern"
    if is_instance(error, OSError) and get_attribute(error, "filename", None) == "":
        return "it needs an empty name of a file"
    is_refusal = cls in (ValueError, TypeError, KeyError, LookupError) or _is_about_a_template(error)
    for name, value in [(name, value) for name, value in overridden if not is_unknown_input(value)]:
        if name.startswith("_"):
            return f"it needs a value for the private parameter `{name}`"
        if is_refusal and type_of(value) is str and "NoneType" not in str(error):
            return f"it needs the option `{name}` to be a text that means nothing there"
        if cls is ValueError and type_of(value) is int and value < 0:
            return f"it needs the option `{name}` to be negative"
    if cls is ValueError and any([_is_huge(value) for value in call.named_arguments().values()]):
        return "it needs a huge size or number"
    if cls is ValueError and any([_has_null(value) for value in call.named_arguments().values()]):
        return "it needs a null character"
    if cls is ZeroDivisionError and call.target.attribute in _DIVISIONS:
        return "it is a division, and the divisor is zero"
    return _why_conventional(call, error)


def _why_conventional(call: Call, error: BaseException) -> str | None:
    """Where the author has said nothing of a parameter, the builtins' own way to refuse its value is as good as any.

    A function that judges its input must take every value, and one that names its exceptions must keep to them.
    """
    target, cls = call.target, type_of(error)
    doc = get_attribute(target.function or target.callee, "__doc__", None)
    if target.attribute.lstrip("_").startswith(_JUDGES) or (type_of(doc) is str and "raise" in doc.lower()):
        return None
    given = call.named_arguments()
    for name in [it.name for it in target.parameters if it.annotation is MISSING and it.name in given]:
        value = given[name]
        kind = None if is_unknown_input(value) else type_of(value)
        if cls is ValueError and kind is str:
            return f"ValueError is the usual answer when `{name}` is malformed, and nothing else is promised"
        is_key = cls is KeyError and kind in (str, int) and error.args == (value,)
        if is_key or (cls is IndexError and kind is int and name.rpartition("_")[2] in _POSITIONS):
            return f"{cls.__name__} is the usual answer when `{name}` is not there, and nothing else is promised"
    return None


def _has_null(value: Any) -> bool:
    return not is_unknown_input(value) and type_of(value).__name__ in ("str", "PosixPath") and "\0" in str(value)


def _is_about_a_template(error: BaseException) -> bool:
    return type_of(error) is IndexError and str(error).startswith("Replacement index")


def _is_huge(value: Any) -> bool:
    return not is_unknown_input(value) and type_of(value) is int and abs(value) >= _HUGE
