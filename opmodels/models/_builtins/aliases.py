"""`types.GenericAlias`, the value of `list[int]`."""

from typing import Any, NoReturn

from _prim import MISSING, get_attribute, get_slot, is_instance, new_object, set_slot, type_of, unsupported

from .support import read_only
from .unions import make_union

_NOT_FORWARDED = ("__bases__", "__copy__", "__deepcopy__")


class GenericAlias:
    __slots__ = ()
    __origin__ = read_only("origin")
    __args__ = read_only("arguments")
    __unpacked__ = read_only("unpacked")

    def __new__(cls, origin: Any, arguments: Any, /) -> Any:
        made = new_object(cls)
        set_slot(made, "origin", origin)
        set_slot(made, "arguments", arguments if is_instance(arguments, tuple) else (arguments,))
        set_slot(made, "unpacked", False)
        return made

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self.__args__)

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        return self.__args__ if self.__unpacked__ and self.__origin__ is tuple else None

    def __getattr__(self, name: str, /) -> Any:
        if name in _NOT_FORWARDED:
            raise AttributeError(f"'types.GenericAlias' object has no attribute '{name}'")
        return getattr(get_slot(self, "origin"), name)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        made = self.__origin__(*arguments, **keywords)
        try:
            made.__orig_class__ = self
        except Exception:
            pass
        return made

    def __mro_entries__(self, bases: Any, /) -> tuple[Any]:
        return (self.__origin__,)

    def __getitem__(self, replacements: Any, /) -> Any:
        return GenericAlias(self.__origin__, substitute(self, replacements))

    def __iter__(self) -> Any:
        starred = GenericAlias(self.__origin__, self.__args__)
        set_slot(starred, "unpacked", True)
        return iter((starred,))

    def __or__(self, other: Any, /) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any, /) -> Any:
        return make_union(other, self)

    def __instancecheck__(self, value: Any, /) -> NoReturn:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, cls: Any, /) -> NoReturn:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")

    def __eq__(self, other: Any, /) -> Any:
        if not is_instance(other, GenericAlias):
            return NotImplemented
        alike = self.__unpacked__ == other.__unpacked__ and self.__origin__ == other.__origin__
        return alike and self.__args__ == other.__args__

    def __hash__(self) -> int:
        return hash(self.__origin__) ^ hash(self.__args__)

    def __repr__(self) -> str:
        listed = ", ".join([spell(argument) for argument in self.__args__]) if self.__args__ else "()"
        return f"{'*' if self.__unpacked__ else ''}{spell(self.__origin__)}[{listed}]"

    def __reduce__(self) -> Any:
        return type_of(self), (self.__origin__, self.__args__)


set_slot(GenericAlias, "__module__", "types")


def spell(argument: Any) -> str:
    """Write a type as it would stand in an annotation."""
    if argument is ...:
        return "..."
    if type_of(argument) is list:
        return "[" + ", ".join([spell(item) for item in argument]) + "]"
    if hasattr(argument, "__origin__") and hasattr(argument, "__args__"):
        return repr(argument)
    name = get_attribute(argument, "__qualname__", None)
    module = get_attribute(argument, "__module__", None)
    if name is None or module is None:
        return repr(argument)
    return str(name) if module == "builtins" else f"{module}.{name}"


def parameters_of(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    found: list[Any] = []
    for argument in arguments:
        if is_instance(argument, type):
            continue
        is_variable = get_attribute(argument, "__typing_subst__", MISSING) is not MISSING
        for parameter in (argument,) if is_variable else get_attribute(argument, "__parameters__", ()):
            if parameter not in found:
                found.append(parameter)
    return tuple(found)


def substitute(generic: Any, replacements: Any) -> tuple[Any, ...]:
    """Return the arguments of an alias or a union, with its type variables replaced."""
    parameters = generic.__parameters__
    given = replacements if is_instance(replacements, tuple) else (replacements,)
    if not parameters:
        raise TypeError(f"{generic!r} is not a generic class")
    for parameter in parameters:
        if type_of(parameter).__name__ != "TypeVar" or (len(given) < len(parameters) and parameter.has_default()):
            unsupported("substituting a variadic or defaulted type variable")
    if len(given) != len(parameters):
        amount = "many" if len(given) > len(parameters) else "few"
        raise TypeError(f"Too {amount} arguments for {generic!r}; actual {len(given)}, expected {len(parameters)}")
    bindings = dict(zip(parameters, given))
    return tuple([_replace(argument, bindings) for argument in generic.__args__])


def _replace(argument: Any, bindings: dict[Any, Any]) -> Any:
    inner = parameters_of((argument,))
    if not inner:
        return argument
    if inner[0] is argument:
        return argument.__typing_subst__(bindings[argument])
    return argument[tuple([bindings[parameter] for parameter in inner])]
