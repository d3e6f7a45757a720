"""What `dir` shows of an enumeration and its members, and the helpers of `enum` that other libraries import."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import _prim

from .body import is_descriptor, wrapped_in
from .body import property as member_property
from .extras import global_enum

__name__ = "enum"

_OF_CLASSES = (
    "__class__ __contains__ __doc__ __getitem__ __init_subclass__ __iter__ __len__ __members__ __module__ __name__ "
    "__qualname__"
)
_OF_MEMBERS = "__class__ __doc__ __eq__ __hash__ __module__ name value"
_MACHINERY = "__signature__ _new_member_ _unhashable_values_ _unhashable_values_map_ _use_args_"
"""Private names that CPython's members have and the model's lack."""
_FLAG_MACHINERY = "_get_value _inverted_ _iter_member_ _iter_member_by_def_ _iter_member_by_value_"
_OF_THE_MODEL = ("_finish_", "_is_listed_", "_unhashable_members_")


def class_names(cls: Any) -> list[str]:
    names = _OF_CLASSES.split() + cls._member_names_
    if cls._new_member_ is not object.__new__:
        names.append("__new__")
    return list({*names, *(() if cls._member_type_ is object else dir(cls._member_type_))})


def member_names(member: Any) -> list[str]:
    cls = type(member)
    if cls._member_type_ is object:
        names = _OF_MEMBERS.split()
    else:
        names = [name for name in object.__dir__(member) if name not in _OF_THE_MODEL] + _MACHINERY.split()
        names += _FLAG_MACHINERY.split() if hasattr(cls, "_flag_mask_") else ()
    shown = dict.fromkeys(names + [name for name in vars(member) if name[0] != "_" and name not in cls._member_map_])
    for base in cls.__mro__:
        for name, value in vars(base).items():
            is_property = isinstance(value, member_property)
            if name[0] != "_" and (name not in cls._member_map_ or (is_property and value.fget is not None)):
                shown[name] = None
            elif is_property:
                shown.pop(name, None)
    return list(shown)


def convert(
    parent: Any,
    name: str,
    module: str,
    filter: Callable[[str], bool],
    source: Any = None,
    *,
    boundary: Any = None,
    as_global: bool = False,
) -> Any:
    """Replace the constants of a module by the members of a new enumeration."""
    exported = vars(sys.modules[module])
    constants = vars(source) if source else exported
    pairs = sorted([(key, constants[key]) for key in constants if filter(key)], key=lambda pair: pair[0])
    try:
        pairs = sorted(pairs, key=lambda pair: pair[1])
    except TypeError:
        pass
    cls = parent(name, pairs, module=module, boundary=boundary or "keep")
    exported.update(cls.__members__)
    exported[name] = global_enum(cls) if as_global else cls
    return cls


_is_descriptor = is_descriptor


def _is_dunder(name: str) -> bool:
    return wrapped_in(name, "__")


def _is_sunder(name: str) -> bool:
    return wrapped_in(name, "_")


def _is_private(cls_name: str, name: str) -> bool:
    prefix = f"_{cls_name}__"
    return name.startswith(prefix) and name != prefix and not name.endswith("__")


def _iter_bits_lsb(num: Any) -> Iterator[int]:
    bits = _prim.get_attribute(num, "_value_", num)
    if bits < 0:
        raise ValueError(f"{num!r} is not a positive integer")
    yield from [1 << at for at in range(bits.bit_length()) if bits >> at & 1]


def show_flag_values(value: Any) -> list[int]:
    return list(_iter_bits_lsb(value))
