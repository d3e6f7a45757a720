"""`types.UnionType`, the value of `int | None`."""

from typing import Any

from _prim import get_slot, is_instance, list_append, new_object, set_slot, to_tuple, type_of

from .aliases import GenericAlias, parameters_of, spell, substitute
from .support import read_only, refuse_instance, refuse_subclass, type_name


class UnionType:
    __slots__ = ()
    __new__: Any = refuse_instance
    __args__ = read_only("members")

    def __init_subclass__(cls) -> None:
        refuse_subclass("types.UnionType")

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self.__args__)

    def __getitem__(self, replacements: Any, /) -> Any:
        union, *others = substitute(self, replacements)
        for other in others:
            union = union | other
        return union

    def __or__(self, other: Any, /) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any, /) -> Any:
        return make_union(other, self)

    def __eq__(self, other: Any, /) -> Any:
        return set(self.__args__) == set(other.__args__) if type_of(other) is UnionType else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __repr__(self) -> str:
        return " | ".join(["None" if member is type_of(None) else spell(member) for member in self.__args__])


set_slot(UnionType, "__module__", "types")


def make_union(left: Any, right: Any) -> Any:
    if not _can_join(left) or not _can_join(right):
        return NotImplemented
    members: list[Any] = []
    for member in _members(left) + _members(right):
        if not _has(members, member):
            list_append(members, member)
    if len(members) == 1:
        return members[0]
    union = new_object(UnionType)
    set_slot(union, "members", to_tuple(members))
    return union


def _can_join(value: Any) -> bool:
    if value is None or is_instance(value, type) or is_instance(value, (UnionType, GenericAlias)):
        return True
    return type_name(value) == "TypeAliasType"


def _members(value: Any) -> Any:
    if type_of(value) is UnionType:
        return get_slot(value, "members")
    return (type_of(None) if value is None else value,)


def _has(members: list[Any], wanted: Any) -> bool:
    for member in members:
        if member is wanted or (not is_instance(wanted, type) and member == wanted):
            return True
    return False
