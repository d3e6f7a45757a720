"""Abstract base classes. Subclass checks are not cached, so they leave no state for branches to merge."""

from typing import Any

import _prim

_registrations = 0


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def find_abstract_methods(cls: Any) -> None:
    own = _prim.instance_dict(cls)
    names = [name for name in own if _prim.get_attribute(own[name], "__isabstractmethod__", False)]
    for base in cls.__bases__:
        for name in _prim.get_slot(base, "abstract_names", ()):
            if name not in names and _prim.get_attribute(_prim.lookup(cls, name), "__isabstractmethod__", False):
                _prim.list_append(names, name)
    # Subclasses walk the tuple, since the order of a set would count as an assumption.
    _prim.set_slot(cls, "abstract_names", _prim.to_tuple(names))
    _prim.generic_set(cls, "__abstractmethods__", frozenset(names))


def _includes(base: Any, cls: type) -> bool:
    hook = _prim.special(base, "_abc_includes")
    return issubclass(cls, base) if hook is _prim.MISSING else hook(cls)


class ABCMeta(type):
    """A model's class may list `_abc_known`: the module of each class, by name, that counts as registered with it.

    That spares loading those classes. The list covers the class's subclasses too, which may not be loaded either.
    """

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        find_abstract_methods(cls)
        return cls

    def register(cls, subclass: Any) -> Any:
        global _registrations
        if not _prim.is_instance(subclass, type):
            raise TypeError("Can only register classes")
        if _includes(cls, subclass):
            return subclass
        if _includes(subclass, cls):
            raise RuntimeError("Refusing to create an inheritance cycle")
        _prim.set_slot(cls, "registry", _prim.get_slot(cls, "registry", ()) + (subclass,))
        _registrations += 1
        kind = _prim.lookup(cls, "_abc_pattern")
        if kind is not _prim.MISSING and subclass.__module__ != "builtins":
            _prim.set_slot(subclass, "pattern", kind)
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        claimed, real = instance.__class__, _prim.type_of(instance)
        check = _prim.special(cls, "__subclasscheck__")
        return check(claimed) or (claimed is not real and check(real))

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not _prim.is_instance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        answer = cls.__subclasshook__(subclass)
        if answer is not NotImplemented:
            if answer is not True and answer is not False:
                raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
            return answer
        if _prim.is_subclass(subclass, cls):
            return True
        known = _prim.table_get(_prim.instance_dict(cls), "_abc_known")
        if known is not _prim.MISSING:
            for base in subclass.__mro__:
                if _prim.table_get(known, base.__name__) == base.__module__:
                    return True
        for other in _prim.get_slot(cls, "registry", ()):
            if _includes(other, subclass):
                return True
        for other in _prim.subclasses(cls):
            if _includes(other, subclass):
                return True
        return False


ABC: Any = _prim.new_class(ABCMeta, "ABC", (object,), {"__module__": "abc", "__slots__": ()})


def get_cache_token() -> int:
    return _registrations


def update_abstractmethods(cls: Any) -> Any:
    if _prim.is_instance(cls, ABCMeta):
        find_abstract_methods(cls)
    return cls


class abstractclassmethod(classmethod):  # type: ignore[type-arg]
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):  # type: ignore[type-arg]
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    __isabstractmethod__ = True
