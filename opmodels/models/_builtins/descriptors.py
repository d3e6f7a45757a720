"""`property`, `classmethod` and `staticmethod`. The engine makes and binds the plain ones itself."""

from typing import Any, NoReturn

from _prim import MISSING, bind, get_attribute, get_slot, new_object, set_slot, type_of

from .support import check_new, computed, read_only, refuse_instance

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
        set_slot(self, "doc", doc)

    def getter(self, fget: Any, /) -> Any:
        return _copy(self, fget, get_slot(self, "fset", None), get_slot(self, "fdel", None))

    def setter(self, fset: Any, /) -> Any:
        return _copy(self, get_slot(self, "fget", None), fset, get_slot(self, "fdel", None))

    def deleter(self, fdel: Any, /) -> Any:
        return _copy(self, get_slot(self, "fget", None), get_slot(self, "fset", None), fdel)

    def __set_name__(self, owner: Any, name: str, /) -> None:
        set_slot(self, "name", name)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        if self.fget is None:
            _lacks(self, instance, "getter")
        return self.fget(instance)

    def __set__(self, instance: Any, value: Any, /) -> None:
        if self.fset is None:
            _lacks(self, instance, "setter")
        self.fset(instance, value)

    def __delete__(self, instance: Any, /) -> None:
        if self.fdel is None:
            _lacks(self, instance, "deleter")
        self.fdel(instance)

    __doc__ = computed("doc", lambda self: _doc_of(self))
    __name__ = computed("name", lambda self: _name_of(self))
    __isabstractmethod__ = computed("abstract", lambda self: _any_abstract(self.fget, self.fset, self.fdel))


def _copy(old: Any, fget: Any, fset: Any, fdel: Any) -> Any:
    made = type_of(old)(fget, fset, fdel, get_slot(old, "doc", None))
    set_slot(made, "name", get_slot(old, "name"))
    return made


def _doc_of(attribute: Any) -> Any:
    doc = get_slot(attribute, "doc", None)
    return attribute.fget.__doc__ if doc is None and attribute.fget is not None else doc


def _name_of(attribute: Any) -> Any:
    name = get_slot(attribute, "name")
    if name is MISSING:
        name = get_attribute(attribute.fget, "__name__", MISSING)
    if name is MISSING:
        raise AttributeError("'property' object has no attribute '__name__'")
    return name


def _lacks(attribute: Any, instance: Any, part: str) -> NoReturn:
    name = get_attribute(attribute, "__name__", MISSING)
    described = "property" if name is MISSING else f"property {name!r}"
    raise AttributeError(f"{described} of {type_of(instance).__qualname__!r} object has no {part}")


def _any_abstract(*functions: Any) -> bool:
    for function in functions:
        if get_attribute(function, "__isabstractmethod__", False):
            return True
    return False


def _wrapped(name: str) -> Any:
    return computed(name, lambda self: get_slot(self, name, None) or get_attribute(self.__func__, name))


class classmethod:
    __func__ = __wrapped__ = read_only("__func__")
    __name__ = _wrapped("__name__")
    __qualname__ = _wrapped("__qualname__")
    __module__ = _wrapped("__module__")
    __doc__ = _wrapped("__doc__")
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


class member_descriptor:
    """What a name in `__slots__` is on its class."""

    __slots__ = ()
    __new__: Any = refuse_instance
    __name__ = read_only("__name__")

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        value = get_slot(instance, self.__name__)
        if value is MISSING:
            raise AttributeError(f"'{type_of(instance).__name__}' object has no attribute '{self.__name__}'")
        return value

    def __set__(self, instance: Any, value: Any, /) -> None:
        set_slot(instance, self.__name__, value)

    def __delete__(self, instance: Any, /) -> None:
        if get_slot(instance, self.__name__) is MISSING:
            raise AttributeError(self.__name__)
        set_slot(instance, self.__name__, MISSING)
