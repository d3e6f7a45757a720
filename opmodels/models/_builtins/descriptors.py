"""`property`, `classmethod` and `staticmethod`. The engine makes and binds the plain ones itself."""

from typing import Any, NoReturn

from _prim import MISSING, bind, get_attribute, get_slot, instance_dict, is_instance, new_object, set_slot, type_of

from .support import attribute, check_new, computed, read_only

__all__ = ["classmethod", "property", "staticmethod"]


class property:
    __slots__ = ()
    fget = read_only("fget")
    fset = read_only("fset")
    fdel = read_only("fdel")

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(property, cls)
        return new_object(cls)

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        set_slot(self, "fget", fget)
        set_slot(self, "fset", fset)
        set_slot(self, "fdel", fdel)
        set_slot(self, "name", MISSING)
        set_slot(self, "doc", doc)
        set_slot(self, "has own doc", doc is not None)
        if type_of(self) is not property:
            _publish_doc(self)

    def getter(self, fget: Any, /) -> Any:
        return _copy(self, fget, None, None)

    def setter(self, fset: Any, /) -> Any:
        return _copy(self, None, fset, None)

    def deleter(self, fdel: Any, /) -> Any:
        return _copy(self, None, None, fdel)

    def __set_name__(self, /, *owner_and_name: Any) -> None:
        if len(owner_and_name) != 2:
            raise TypeError(f"__set_name__() takes 2 positional arguments but {len(owner_and_name)} were given")
        set_slot(self, "name", owner_and_name[1])

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        if self.fget is None:
            refuse_access(self, instance, "getter")
        return self.fget(instance)

    def __set__(self, instance: Any, value: Any, /) -> None:
        if self.fset is None:
            refuse_access(self, instance, "setter")
        self.fset(instance, value)

    def __delete__(self, instance: Any, /) -> None:
        if self.fdel is None:
            refuse_access(self, instance, "deleter")
        self.fdel(instance)

    __doc__ = attribute(
        lambda self: _doc_of(self), lambda self, doc: _set_doc(self, doc), lambda self: _set_doc(self, None)
    )
    __name__ = attribute(
        lambda self: _name_of(self),
        lambda self, name: set_slot(self, "name", name),
        lambda self: set_slot(self, "name", MISSING),
    )
    __isabstractmethod__ = computed("abstract", lambda self: _any_abstract(self.fget, self.fset, self.fdel))


def _copy(old: Any, *changes: Any) -> Any:
    fget, fset, fdel = [
        get_slot(old, slot, None) if new is None else new for new, slot in zip(changes, ("fget", "fset", "fdel"))
    ]
    # A docstring that came from the getter is taken afresh from the new one.
    is_inherited = not get_slot(old, "has own doc", False) and _getter_doc(old) is not None
    made = type_of(old)(fget, fset, fdel, None if is_inherited else get_slot(old, "doc", None))
    if is_instance(made, property):
        set_slot(made, "name", get_slot(old, "name"))
    return made


def _getter_doc(attribute: Any) -> Any:
    getter = get_slot(attribute, "fget", None)
    return None if getter is None else get_attribute(getter, "__doc__", None)


def _doc_of(attribute: Any) -> Any:
    if get_slot(attribute, "has own doc", False) or get_slot(attribute, "has assigned doc", False):
        return get_slot(attribute, "doc", None)
    return _getter_doc(attribute)


def _set_doc(attribute: Any, doc: Any) -> None:
    set_slot(attribute, "doc", doc)
    set_slot(attribute, "has assigned doc", True)


def _publish_doc(attribute: Any) -> None:
    """Store the docstring on an instance of a subclass, whose own `__doc__` would hide it."""
    doc = _doc_of(attribute)
    set_slot(attribute, "doc", None)
    try:
        attribute.__doc__ = doc
    except AttributeError:
        if doc is not None and not get_slot(attribute, "has own doc"):
            raise


def _name_of(attribute: Any) -> Any:
    name = get_slot(attribute, "name")
    if name is MISSING:
        name = get_attribute(attribute.fget, "__name__", MISSING)
    if name is MISSING:
        raise AttributeError("'property' object has no attribute '__name__'")
    return name


def refuse_access(attribute: Any, instance: Any, part: str) -> NoReturn:
    name = get_attribute(attribute, "__name__", MISSING)
    described = "property" if name is MISSING else f"property {name!r}"
    raise AttributeError(f"{described} of {type_of(instance).__qualname__!r} object has no {part}")


def _any_abstract(*functions: Any) -> bool:
    for function in functions:
        if get_attribute(function, "__isabstractmethod__", False):
            return True
    return False


def _wrapped(name: str) -> Any:
    """Make an attribute that CPython copies from the function into the wrapper's `__dict__`."""
    return attribute(
        lambda self: _namespace(self).get(name) if name == "__doc__" else _copied(self, name), _writer(name)
    )


def _writer(name: str) -> Any:
    return lambda self, value: _namespace(self).__setitem__(name, value)


def _copied(wrapper: Any, name: str) -> Any:
    if name not in _namespace(wrapper):
        raise AttributeError(f"'{type_of(wrapper).__name__}' object has no attribute '{name}'")
    return _namespace(wrapper)[name]


def _namespace(wrapper: Any) -> Any:
    namespace = instance_dict(wrapper)
    if get_slot(wrapper, "is described") is MISSING:
        set_slot(wrapper, "is described", True)
        for name in ("__module__", "__name__", "__qualname__", "__doc__"):
            if (value := get_attribute(wrapper.__func__, name, MISSING)) is not MISSING:
                namespace[name] = value
    return namespace


class classmethod:
    __func__ = __wrapped__ = read_only("__func__")
    __name__ = _wrapped("__name__")
    __qualname__ = _wrapped("__qualname__")
    __module__ = _wrapped("__module__")
    __doc__ = _wrapped("__doc__")
    __dict__: Any = attribute(_namespace)
    __isabstractmethod__ = computed("abstract", lambda self: _any_abstract(self.__func__))

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(classmethod, cls)
        return new_object(cls)

    def __init__(self, function: Any, /) -> None:
        set_slot(self, "__func__", function)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return bind(self.__func__, type_of(instance) if owner is None else owner)

    def __repr__(self) -> str:
        return f"<classmethod({self.__func__!r})>"


class staticmethod:
    __func__ = __wrapped__ = read_only("__func__")
    __name__ = _wrapped("__name__")
    __qualname__ = _wrapped("__qualname__")
    __module__ = _wrapped("__module__")
    __doc__ = _wrapped("__doc__")
    __dict__: Any = attribute(_namespace)
    __isabstractmethod__ = computed("abstract", lambda self: _any_abstract(self.__func__))

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(staticmethod, cls)
        return new_object(cls)

    def __init__(self, function: Any, /) -> None:
        set_slot(self, "__func__", function)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self.__func__

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.__func__(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"<staticmethod({self.__func__!r})>"
