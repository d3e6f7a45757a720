"""`type`, and the questions `isinstance` and `issubclass` when they involve hooks."""

# Typeshed marks as final some of the attributes that this module defines.
# mypy: disable-error-code="misc"

from typing import Any

from _prim import (
    MISSING,
    exact,
    generic_delete,
    generic_get,
    generic_set,
    get_attribute,
    get_slot,
    globals_of_caller,
    instance_dict,
    instantiate,
    is_concrete,
    is_immutable,
    is_instance,
    is_stand_in,
    is_subclass,
    lookup,
    new_class,
    rename_class,
    set_own_attribute,
    set_slot,
    special,
    subclasses,
    type_of,
    unsupported,
)

from .introspection import attribute_names, visible_namespace
from .proxies import mappingproxy
from .redefinition import apply_first_mro, assign_bases, best_base, linearize
from .support import attribute, check_new, deprecate, read_only, type_name, undeletable, unmodelled, warning_hooks
from .unions import UnionType, make_union

__all__ = ["issubclass", "type"]


def _name_attribute(name: str) -> Any:
    def rename(cls: Any, text: Any) -> None:
        if not is_instance(text, str):
            raise TypeError(f"can only assign string to {cls.__name__}.{name}, not '{type_name(text)}'")
        if name == "__name__":
            _check_name(text)
            rename_class(cls, exact(text))
        set_slot(cls, name, text)

    return attribute(lambda cls: get_slot(cls, name), rename, undeletable(name))


def _check_name(name: str) -> None:
    if not name.isidentifier() and b"\0" in name.encode():
        raise ValueError("type name must not contain null characters")


def _module_of(cls: Any) -> Any:
    if get_slot(cls, "builtin", False):
        return get_slot(cls, "__module__", "builtins")
    return instance_dict(cls).get("__module__", "builtins")


def _set_module(cls: Any, module: Any) -> None:
    if get_slot(cls, "builtin", False):
        set_slot(cls, "__module__", module)
        return
    if "__firstlineno__" in instance_dict(cls):
        set_own_attribute(cls, "__firstlineno__", MISSING)
    set_own_attribute(cls, "__module__", module)


def _annotations_of(cls: Any) -> Any:
    if get_slot(cls, "builtin", False):
        raise AttributeError(f"type object '{cls.__name__}' has no attribute '__annotations__'")
    if "__annotations__" not in instance_dict(cls):
        set_own_attribute(cls, "__annotations__", {})
    annotations = instance_dict(cls)["__annotations__"]
    read = special(annotations, "__get__")
    return annotations if read is MISSING else read(None, cls)


def _stored(name: str, read: Any, delete: Any = None) -> Any:
    """Make an attribute whose assignments go to the class's own namespace."""
    write = lambda cls, value=MISSING: set_own_attribute(cls, name, value)  # noqa: E731
    return attribute(read, write, delete or write)


def _type_parameters_of(cls: Any) -> Any:
    return () if cls is type else instance_dict(cls).get("__type_params__", ())


def _change_doc(cls: Any, doc: Any = MISSING) -> None:
    if doc is MISSING or is_immutable(cls):
        verb = "set" if is_immutable(cls) else "delete"
        raise TypeError(f"cannot {verb} '__doc__' attribute of immutable type '{cls.__name__}'")
    set_own_attribute(cls, "__doc__", doc)


_DOC = attribute(lambda cls: cls.__doc__, _change_doc, _change_doc)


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

    __module__: Any = attribute(_module_of, _set_module, undeletable("__module__"))
    __annotations__: Any = _stored("__annotations__", _annotations_of)
    __type_params__ = _stored("__type_params__", _type_parameters_of, undeletable("__type_params__"))
    __bases__ = attribute(
        lambda cls: get_slot(cls, "__bases__"), lambda cls, bases: assign_bases(cls, bases), undeletable("__bases__")
    )

    @property
    def __base__(cls) -> Any:
        bases = get_slot(cls, "__bases__")
        return best_base(bases) if len(bases) > 1 else bases[0] if bases else None

    @property
    def __dict__(cls) -> Any:
        namespace = visible_namespace(cls)
        return mappingproxy(namespace | {"__doc__": _DOC} if cls is type else namespace)

    @property
    def __abstractmethods__(cls) -> Any:
        names = get_slot(cls, "__abstractmethods__")
        if names is not MISSING:
            return names
        # A model may stand for an abstract base class without being one.
        if is_subclass(cls, type) or lookup(cls, "__abstractmethods__") is MISSING:
            raise AttributeError("__abstractmethods__")
        return frozenset()

    @__abstractmethods__.setter
    def __abstractmethods__(cls, names: Any) -> None:
        set_slot(cls, "__abstractmethods__", names)
        set_slot(cls, "abstract", _refusal(cls, names) if names else MISSING)

    def mro(cls) -> list[Any]:
        return linearize(cls)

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
    _check_name(name)
    doc: Any = namespace.get("__doc__")
    if is_instance(doc, str) and is_concrete(doc) and not doc.isascii():
        doc.encode()
    if "__module__" not in namespace:
        namespace["__module__"] = globals_of_caller().get("__name__", "builtins")
    cls = new_class(metaclass, name, bases, namespace)
    if lookup(metaclass, "mro") is not lookup(type, "mro"):
        apply_first_mro(cls)
    if warning_hooks and not all([is_instance(key, str) for key in namespace]):
        deprecate(f"non-string key in the __dict__ of class {name}", RuntimeWarning)
    finish_class(cls, keywords)
    return cls


def finish_class(cls: Any, keywords: Any) -> None:
    """Tell a new class's attributes their names, and its parent about it."""
    for name, value in instance_dict(cls).copy().items():
        set_name = MISSING if is_stand_in(value) else special(value, "__set_name__")
        if set_name is not MISSING:
            try:
                set_name(cls, name)
            except BaseException as error:
                error.add_note(
                    f"Error calling __set_name__ on '{type_name(value)}' instance {name!r} in '{cls.__name__}'"
                )
                raise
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
