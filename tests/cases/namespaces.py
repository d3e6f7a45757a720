"""What the namespaces of classes and of modelled modules hold."""

import abc
import enum
import inspect
import math
import operator


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error).__name__


def _extras(cls: type) -> list[str]:
    return [name for name in vars(cls) if name in ("__dict__", "__weakref__")]


def storage_descriptors():
    plain, slotted = type("Plain", (), {}), type("Slotted", (), {"__slots__": ("__weakref__",)})
    bases = [(plain,), (slotted,), (int,), (str,), (list,), (set,), (type,), (ValueError,), (abc.ABC,), (plain, dict)]
    return _extras(plain), _extras(slotted), [_extras(type("Heir", each, {})) for each in bases]


def the_descriptor_of_dict(x: int):
    class Point:
        pass

    point, descriptor = Point(), vars(Point)["__dict__"]
    descriptor.__set__(point, {"x": x})
    seen = point.x, descriptor.__get__(point), repr(descriptor), isinstance(descriptor, property)
    del point.__dict__
    return seen, vars(point), list(vars(Point))


def object_does_not_change_classes(x: int):
    class Box:
        size = 1

    refused = _attempt(object.__setattr__, Box, "size", x), _attempt(object.__delattr__, Box, "size")
    type.__setattr__(Box, "other", x)
    return refused, Box.size, Box.other


def prepared_annotations():
    class Meta(type):
        @classmethod
        def __prepare__(cls, name, bases):
            return {"__annotations__": {"first": int}}

    class Record(metaclass=Meta):
        second: str = "a"
        third = second * 2

    return list(Record.__annotations__), Record.third


def an_order_without_the_class():
    seen = []

    class Meta(type):
        def mro(cls):
            seen.append(cls.__mro__)
            return (object,)

    return _attempt(Meta, "Lost", (), {}), seen


def names_of_a_model():
    public = {name: value for name, value in vars(math).items() if not name.startswith("_")}
    return sorted(public), public["floor"](2.5), "itemgetter" in vars(operator), eval("ceil(pi)", vars(math))


def members_of_an_enumeration():
    color = enum.Enum("Color", "RED")
    return [name for name, _ in inspect.getmembers(color) if not name.startswith("_")]
