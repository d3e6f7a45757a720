"""What `type` says of the members of builtin classes, which have other classes here than in CPython."""

from typing import Any

from _prim import function_info, get_slot, is_concrete, type_of, unsupported

from .functions import builtin_function_or_method, method


def shown_class(value: Any) -> Any:
    """Serve `type(value)` outside the models, for a builtin function, a bound method or a property."""
    cls = type_of(value)
    function = value if cls is builtin_function_or_method else get_slot(value, "__func__" if cls is method else "fget")
    if not is_concrete(type_of(function)) or type_of(function) is not builtin_function_or_method:
        return cls
    info = function_info(function)
    if not info["binds"]:
        return cls
    if cls is method and not function.__name__.startswith("__"):
        return builtin_function_or_method
    unsupported("the class of a method or a field of a builtin class")
