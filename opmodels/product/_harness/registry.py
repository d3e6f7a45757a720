"""Finds what builds the inputs of a library's class, and what spells them.

The harness imports no builder. For a class of the package `P` it loads the model `_inputs.P`, if there is one, and
reads these tables there. Each is optional, and is keyed by `__qualname__`.

    BUILDERS        For just that class. Its values do not count against `--max-depth`.
    HEIR_BUILDERS   For that class and all its subclasses, as with `pydantic.BaseModel`. The nearest base wins.
    SPELLERS        For values of just that class, where their state tells how to write them.

A class that a decorator such as `attrs.define` marks has no such base. `_MARKS` gives the package for the attribute
that marks it, and `HEIR_BUILDERS` there has that attribute as a key.

A class that exists only here, such as one from a stub, has its builder in the slot `.builder`.

A builder is `build(cls, arguments, place)`. `arguments` are those in the annotation's brackets, or `None`. It returns a
value that covers the type, or `MISSING` to leave the class to the next base, and at last to its constructor.
It must:

- take scalars from `draws`, and parts from `inputs.any_value(annotation, place)`. The fields of an object go in
  `place.deeper(name, scope)`, which counts against `--max-depth`;
- give a valid value for any draws, where it can, and say how it narrows the type with `note("assumption", ...)`;
- give up with `place.lacks_values(why)`;
- make the value with `instances.construct(cls, arguments, keywords)`, which drops the arguments that the class rejects
  and records how to spell it. Otherwise it passes the value through `spelling.spelled`, or lists a speller.
"""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, get_slot, instance_dict, load_model, lookup, type_of

from .._import import modules

type Builder = Callable[[Any, Any, Any], Any]
type Speller = Callable[[Any], str]

_MARKS = {"__attrs_attrs__": "attr"}


def builder_of(cls: Any) -> Builder | None:
    given: Builder | None = get_slot(cls, ".builder", None)
    if given is not None:
        return given
    tables = _tables_for(cls)
    own: Builder | None = _entry(tables, "BUILDERS", cls.__qualname__)
    if own is not None:
        return own
    bases = cls.__mro__[:-1]
    found = [_entry(tables if it is cls else _tables_for(it), "HEIR_BUILDERS", it.__qualname__) for it in bases]
    for mark, package in _MARKS.items():
        if lookup(cls, mark) is not MISSING:
            found.append(_entry(load_model("_inputs." + package), "HEIR_BUILDERS", mark))
    builders = [builder for builder in found if builder is not None]

    def build(cls: Any, arguments: Any, place: Any) -> Any:
        for builder in builders:
            value = builder(cls, arguments, place)
            if value is not MISSING:
                return value
        return MISSING

    return build if builders else None


def has_own_builder(cls: Any) -> bool:
    return _entry(_tables_for(cls), "BUILDERS", cls.__qualname__) is not None


def speller_of(cls: Any) -> Speller | None:
    speller: Speller | None = _entry(_tables_for(cls), "SPELLERS", cls.__qualname__)
    return speller


def is_users(cls: Any) -> bool:
    module = modules.get(cls.__module__)
    return bool(cls.__module__ != "builtins" and module is not None and get_slot(module, "origin", "") == "user")


def _tables_for(cls: Any) -> Any:
    """A module of the user's may have the name of a library's."""
    module = cls.__module__
    if type_of(module) is not str or is_users(cls):
        return None
    return load_model("_inputs." + module.partition(".")[0].lstrip("_"))


def _entry(tables: Any, table: str, key: str) -> Any:
    entries = None if tables is None else instance_dict(tables).get(table)
    return None if entries is None else entries.get(key)
