"""The one change that lets attrs run from its source."""

from typing import Any

from _prim import is_concrete, type_of


def hash_unless_salt(value: Any) -> Any:
    """Stand for `hash` in `attr._make`.

    That writes the hash of a text into the source of each `__hash__`, as an item of the tuple to hash. The number
    differs between processes, so such source cannot be compiled here. The text itself does the same job there.
    """
    is_salt = type_of(value) is str and is_concrete(value) and value.startswith("<attrs generated hash ")
    return repr(value) if is_salt else hash(value)
