"""The two changes that let attrs run from its source."""

from typing import Any

from _prim import function_info, get_attribute, is_concrete, is_instance, load_model, type_of


def hash_unless_salt(value: Any) -> Any:
    """Stand for `hash` in `attr._make`.

    That writes the hash of a text into the source of each `__hash__`, as an item of the tuple to hash. The number
    differs between processes, so such source cannot be compiled here. The text itself does the same job there.
    """
    is_salt = type_of(value) is str and is_concrete(value) and value.startswith("<attrs generated hash ")
    return repr(value) if is_salt else hash(value)


def overlook_models(extractor: Any) -> None:
    """attrs copies the annotations of a converter. CPython's own callables have none, unlike their models."""
    written = extractor.__init__

    def __init__(self: Any, converter: Any) -> None:
        if _is_modelled(converter):
            self.sig = None
        else:
            written(self, converter)

    extractor.__init__ = __init__


def _is_modelled(converter: Any) -> bool:
    if is_instance(converter, type):
        return bool(load_model("_harness.instances").is_modelled(converter))
    function = get_attribute(converter, "__func__", converter)
    if type_of(function).__name__ == "function":
        return bool(function_info(function)["origin"] == "model")
    return type_of(converter).__module__ == "builtins"
