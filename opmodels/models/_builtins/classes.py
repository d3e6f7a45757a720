"""`type`, and the questions `isinstance` and `issubclass` when they involve hooks."""

# Typeshed marks as final some of the attributes that this module defines.
# mypy: disable-error-code="misc"

from typing import Any

from _prim import (
    MISSING,
    generic_delete,
    generic_get,
    generic_set,
    get_attribute,
    get_slot,
    globals_of_caller,
    instance_dict,
    instantiate,
    is_instance,
    is_stand_in,
    is_subclass,
    lookup,
    new_class,
    set_slot,
    special,
    subclasses,
    type_of,
    unsupported,
)

from .introspection import attribute_names, visible_namespace
from .proxies import mappingproxy
from .support import attribute, check_new, read_only, type_name, unmodelled
from .unions import UnionType, make_union

__all__ = ["issubclass", "type"]


def _name_attribute(name: str) -> Any:
    def rename(cls: Any, text: Any) -> None:
        if not is_instance(text, str):
            raise TypeError(f"can only assign string to {cls.__name__}.{name}, not '{type_name(text)}'")
        set_slot(cls, name, text)

    return attribute(lambda cls: get_slot(cls, name), rename)


class type:
    __getattribute__: Any = generic_get
    __setattr__: Any = generic_set
    __delattr__: Any = generic_delete
    __call__: Any = instantiate

    __name__ = _name_attribute("__name__")
    __qualname__ = _name_attribute("__qualname__")
    __mro__ = read_only("__mro__")
    __basicsize__ = __itemsize__ = __flags__ = __dictoffset__ = __weakrefoffset__ = unmodelled("the layout of a class")

    def __new__(metaclass, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(type, metaclass)
        if len(arguments) != 3:
            if metaclass is type:
                raise TypeError("type() takes 1 or 3 arguments")
            raise TypeError(f"type.__new__() takes exactly 3 arguments ({len(arguments)} given)")
        for position, expected in enumerate((str, tuple, dict)):
            if not is_instance(arguments[position], expected):
                wanted, given = expected.__name__, type_name(arguments[position])
                raise TypeError(f"type.__new__() argument {position + 1} must be {wanted}, not {given}")
        name, bases, namespace = arguments
        winner = most_derived_metaclass(metaclass, bases)
        if lookup(winner, "__new__") is not lookup(type, "__new__") and winner is not metaclass:
            return winner.__new__(winner, name, bases, namespace, **keywords)
        return _make_class(winner, name, bases, dict.copy(namespace), keywords)

    def __init__(cls, /, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) != 1 and len(arguments) != 3:
            raise TypeError("type.__init__() takes 1 or 3 arguments")

    @classmethod
    def __prepare__(metaclass, /, *arguments: Any, **keywords: Any) -> dict[str, Any]:
        return {}

    @property
    def __module__(cls) -> Any:
        module = get_slot(cls, "__module__")
        if module is not MISSING:
            return module
        return "builtins" if get_slot(cls, "builtin", False) else instance_dict(cls).get("__module__", "builtins")

    @__module__.setter
    def __module__(cls, module: Any) -> None:
        set_slot(cls, "__module__", module)

    @property
    def __bases__(cls) -> Any:
        return get_slot(cls, "__bases__")

    @__bases__.setter
    def __bases__(cls, bases: Any) -> None:
        unsupported("assignment to __bases__")

    @property
    def __base__(cls) -> Any:
        bases = get_slot(cls, "__bases__")
        for base in bases[1:]:
            if any(get_slot(parent, "builtin", False) or "__slots__" in vars(parent) for parent in base.__mro__[:-1]):
                unsupported("__base__ of a class with several bases")
        return bases[0] if bases else None

    @property
    def __dict__(cls) -> Any:
        return mappingproxy(visible_namespace(cls))

    @property
    def __annotations__(cls) -> Any:
        if get_slot(cls, "builtin", False):
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '__annotations__'")
        if get_slot(cls, "__annotations__") is MISSING:
            set_slot(cls, "__annotations__", instance_dict(cls).get("__annotations__", {}))
        return get_slot(cls, "__annotations__")

    @__annotations__.setter
    def __annotations__(cls, annotations: Any) -> None:
        set_slot(cls, "__annotations__", annotations)

    @property
    def __abstractmethods__(cls) -> Any:
        names = get_slot(cls, "__abstractmethods__")
        if names is MISSING:
            raise AttributeError("__abstractmethods__")
        return names

    @__abstractmethods__.setter
    def __abstractmethods__(cls, names: Any) -> None:
        set_slot(cls, "__abstractmethods__", names)
        set_slot(cls, "abstract", _refusal(cls, names) if names else MISSING)

    @property
    def __type_params__(cls) -> Any:
        own = () if cls is type else instance_dict(cls).get("__type_params__", ())
        return get_slot(cls, "__type_params__", own)

    @__type_params__.setter
    def __type_params__(cls, parameters: Any) -> None:
        set_slot(cls, "__type_params__", parameters)

    def mro(cls) -> list[Any]:
        return list(get_slot(cls, "__mro__"))

    def __subclasses__(cls) -> list[Any]:
        if get_slot(cls, "builtin", False):
            unsupported("the subclasses of a builtin class")
        return subclasses(cls)

    def __instancecheck__(cls, value: Any, /) -> bool:
        if is_instance(value, cls):
            return True
        claimed = get_attribute(value, "__class__", None)
        return is_instance(claimed, type) and is_subclass(claimed, cls)

    def __subclasscheck__(cls, subclass: Any, /) -> bool:
        if not is_instance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        return is_subclass(subclass, cls)

    def __or__(cls, other: Any, /) -> Any:
        return make_union(cls, other)

    def __ror__(cls, other: Any, /) -> Any:
        return make_union(other, cls)

    def __repr__(cls) -> str:
        return f"<class '{full_name(cls)}'>"

    def __dir__(cls) -> list[str]:
        return attribute_names(None, cls)


def most_derived_metaclass(metaclass: Any, bases: tuple[Any, ...]) -> Any:
    for base in bases:
        other = type_of(base)
        if is_subclass(other, metaclass):
            metaclass = other
        elif not is_subclass(metaclass, other):
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the "
                "metaclasses of all its bases"
            )
    return metaclass


def _make_class(metaclass: Any, name: str, bases: Any, namespace: dict[str, Any], keywords: dict[str, Any]) -> Any:
    if lookup(metaclass, "mro") is not lookup(type, "mro"):
        unsupported("a metaclass that overrides mro()")
    if "__module__" not in namespace:
        namespace["__module__"] = globals_of_caller().get("__name__", "builtins")
    cls = new_class(metaclass, name, bases, namespace)
    finish_class(cls, keywords)
    return cls


def finish_class(cls: Any, keywords: Any) -> None:
    """Tell a new class's attributes their names, and its parent about it."""
    for name, value in instance_dict(cls).copy().items():
        set_name = MISSING if is_stand_in(value) else special(value, "__set_name__")
        if set_name is not MISSING:
            set_name(cls, name)
    super(cls, cls).__init_subclass__(**keywords)


def _refusal(cls: Any, names: Any) -> str:
    listed = "', '".join(sorted(names))
    methods = "methods" if len(names) > 1 else "method"
    return (
        f"Can't instantiate abstract class {cls.__name__} without an implementation for abstract {methods} '{listed}'"
    )


def full_name(cls: Any) -> str:
    module = cls.__module__
    if is_instance(module, str) and module != "builtins":
        return f"{module}.{cls.__qualname__}"
    name: str = get_slot(cls, "__name__")
    return name


def check_instance(value: Any, classes: Any) -> bool:
    if type_of(value) is classes:
        return True
    if is_instance(classes, UnionType):
        classes = classes.__args__
    if is_instance(classes, tuple):
        for cls in classes:
            if isinstance(value, cls):
                return True
        return False
    hook = special(classes, "__instancecheck__")
    if hook is MISSING:
        raise TypeError("isinstance() arg 2 must be a type, a tuple of types, or a union")
    return bool(hook(value))


def issubclass(subclass: Any, classes: Any, /) -> bool:
    if is_instance(classes, tuple):
        for cls in classes:
            if issubclass(subclass, cls):
                return True
        return False
    hook = special(classes, "__subclasscheck__")
    if hook is not MISSING:
        return bool(hook(subclass))
    if is_instance(classes, UnionType):
        return issubclass(subclass, classes.__args__)
    if not is_instance(subclass, type):
        raise TypeError("issubclass() arg 1 must be a class")
    raise TypeError("issubclass() arg 2 must be a class, a tuple of classes, or a union")
