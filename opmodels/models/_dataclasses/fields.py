"""Finds the fields of a data class from its annotations and those of its bases."""

import builtins
import sys
from types import GenericAlias, MappingProxyType
from typing import Any

import _prim

from ...product._import import is_placeholder
from .._recursion import guarded_repr

__name__ = "dataclasses"


class FrozenInstanceError(AttributeError):
    pass


class _Marker:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
FIELD = _Marker("_FIELD")
CLASS_VARIABLE = _Marker("_FIELD_CLASSVAR")
INIT_VARIABLE = _Marker("_FIELD_INITVAR")


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> Any:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    name: Any = None
    type: Any = None
    _field_type: Any = None

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        metadata: Any,
        kw_only: Any,
    ) -> None:
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self._metadata = None if metadata is None else MappingProxyType(metadata)
        self.kw_only = kw_only

    @property
    def metadata(self) -> Any:
        return MappingProxyType({}) if self._metadata is None else self._metadata

    def __set_name__(self, owner: builtins.type, name: str) -> None:
        tell_name = _prim.special(self.default, "__set_name__")
        if tell_name is not _prim.MISSING:
            tell_name(owner, name)

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def __repr__(self) -> str:
        return guarded_repr(self, _describe)


def _describe(field: Field) -> str:
    names = "name type default default_factory init repr hash compare metadata kw_only _field_type".split()
    return f"Field({','.join([f'{name}={getattr(field, name)!r}' for name in names])})"


def _named_in(text: str, cls: Any) -> Any:
    """Look up the `name` or `module.name` that a quoted annotation starts with."""
    owner = sys.modules.get(cls.__module__)
    names = {} if owner is None else _prim.instance_dict(owner) or {}
    name, rest = _first_word(text.partition("[")[0])
    found = names.get(name)
    # What an import has skipped need not be looked at, unless its name suggests one of the markers.
    if is_placeholder(found) and "Var" not in text and "KW_ONLY" not in text:
        return None
    if rest[:1] != "." or not (member := _first_word(rest[1:])[0]):
        return found
    return getattr(found, member, None) if member in ("ClassVar", "InitVar", "KW_ONLY") else None


def _first_word(text: str) -> tuple[str, str]:
    text = text.lstrip()
    if text.isidentifier():
        return text, ""
    length = [letter.isalnum() or letter == "_" for letter in text + " "].index(False)
    return text[:length], text[length:].lstrip()


def _kind_of(hint: Any, cls: Any) -> Any:
    if _prim.is_instance(hint, str):
        hint = _named_in(hint, cls)
    if hint is KW_ONLY:
        return KW_ONLY
    if hint is InitVar or _prim.type_of(hint) is InitVar:
        return INIT_VARIABLE
    if _prim.type_of(hint).__module__ == "typing" and _prim.get_attribute(hint, "_name", None) == "ClassVar":
        return CLASS_VARIABLE
    return FIELD


def _make_field(cls: Any, name: str, kind: Any, keyword_only: bool) -> Field:
    default = _prim.get_attribute(cls, name, MISSING)
    if _prim.is_instance(default, Field):
        item = default
    else:
        is_slot = _prim.type_of(default).__name__ == "member_descriptor"
        item = Field(MISSING if is_slot else default, MISSING, True, True, None, True, None, MISSING)
    item.name = name
    item._field_type = kind
    if kind is not FIELD and item.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if kind is CLASS_VARIABLE:
        if item.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif item.kw_only is MISSING:
        item.kw_only = keyword_only
    if kind is FIELD and item.default is not MISSING and _prim.lookup(type(item.default), "__hash__") is None:
        raise ValueError(f"mutable default {type(item.default)} for field {name} is not allowed: use default_factory")
    if item is default:
        if item.default is MISSING:
            _prim.delete_attribute(cls, name)
        else:
            _prim.set_attribute(cls, name, item.default)
    return item


def collect_fields(cls: Any, keyword_only: bool) -> dict[str, Field]:
    """Return the fields and pseudo-fields by name. Each `field(...)` in the class gives way to its default."""
    declared: dict[str, Field] = {}
    for base in cls.__mro__[:0:-1]:
        inherited = _prim.lookup(base, "__dataclass_fields__")
        if inherited is not _prim.MISSING:
            declared.update(inherited)

    own = _prim.instance_dict(cls)
    hints = own["__annotations__"] if "__annotations__" in own else {}
    marked = False
    for name in hints:
        kind = _kind_of(hints[name], cls)
        if kind is not KW_ONLY:
            declared[name] = _make_field(cls, name, kind, keyword_only or marked)
            declared[name].type = hints[name]
        elif marked:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            marked = True

    own = _prim.instance_dict(cls)
    for name in own:
        if _prim.is_instance(own[name], Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return declared
