"""Tells a failure that is the library's answer to a senseless argument from one that the function brings about."""

from typing import Any

from _prim import get_attribute, is_instance, type_of

from .arguments import overridden
from .calls import Call
from .rendering import is_unknown_input

_HUGE = 10**6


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
    return None


def _has_null(value: Any) -> bool:
    return not is_unknown_input(value) and type_of(value).__name__ in ("str", "PosixPath") and "\0" in str(value)


def _is_about_a_template(error: BaseException) -> bool:
    return type_of(error) is IndexError and str(error).startswith("Replacement index")


def _is_huge(value: Any) -> bool:
    return not is_unknown_input(value) and type_of(value) is int and abs(value) >= _HUGE
