import sys
import types


def _failure(action):
    try:
        action()
    except BaseException as error:
        return type(error), str(error)


class Gauge:
    """A reading."""

    limit: int = 3

    def __init__(self, level):
        self._level = level

    @property
    def level(self):
        """The level."""
        return self._level

    @level.setter
    def level(self, level):
        self._level = min(level, self.limit)

    @classmethod
    def empty(cls):
        return cls(0)

    @staticmethod
    def scale(x, factor=2, *, offset=0):
        return x * factor + offset


class Registry(type):
    def __new__(metaclass, name, bases, namespace, tag=None):
        return super().__new__(metaclass, name, bases, {**namespace, "tag": tag})

    def __instancecheck__(cls, value):
        return value == cls.tag


def properties(level: int):
    gauge = Gauge.empty()
    gauge.level = level
    return gauge.level, Gauge.level.fget(gauge), Gauge.level.__doc__, vars(gauge), _failure(lambda: delattr(gauge, "level"))


def attributes_of_classes():
    return (
        (Gauge.__name__, Gauge.__qualname__, Gauge.__doc__, Gauge.__annotations__, Gauge.__bases__, Gauge.mro()),
        (int.__module__, repr(int), repr(type(None)), bool.__base__, type(type), "scale" in Gauge.__dict__),
        [name for name in dir(Gauge(1)) if not name.startswith("__")],
    )


def attributes_of_functions():
    scale, method = Gauge.scale, Gauge.empty
    return (
        (scale.__name__, scale.__qualname__, scale.__defaults__, scale.__kwdefaults__, scale.__code__.co_argcount),
        (method.__self__, method.__name__, method == Gauge.empty, len.__name__, repr(len), callable(method)),
    )


def metaclass_hooks(x: int[0, 3]):
    class Two(metaclass=Registry, tag=2):
        pass

    made = type("Made", (Gauge,), {"limit": x})
    return isinstance(x, Two), isinstance(x, (str, Two)), issubclass(made, Gauge | None), made(0).limit


def unions(x: int | str[1] | None):
    return isinstance(x, int | None), (int | str) == (str | int), repr(int | None | int), (list[int] | None).__args__[1]


def identities(same: bool):
    a = object()
    b = a if same else object()
    return a == b, a != b, a.__eq__(b) is NotImplemented


def namespaces(x: int):
    space = types.SimpleNamespace(a=x)
    space.b = 2
    return space == types.SimpleNamespace(b=2, a=0), repr(types.SimpleNamespace(k="v")), vars(space)


def system():
    return sys.maxsize, sys.version_info >= (3, 13), sys.float_info.epsilon, _failure(lambda: sys.exit(3))


def messages():
    return [
        _failure(lambda: object(1)),
        _failure(lambda: object().x),
        _failure(lambda: format(object(), "d")),
        _failure(lambda: isinstance(1, 1)),
        _failure(lambda: isinstance(1, list[int])),
        _failure(lambda: issubclass(1, int)),
        _failure(lambda: type("A", (range,), {})),
        _failure(lambda: type(1, 2)),
        _failure(lambda: vars(1)),
        _failure(lambda: super(int, "a")),
        _failure(lambda: max([])),
        _failure(lambda: sum(["a"], "")),
    ]


def replaced_defaults(factor: int):
    def scale(x, by=2):
        return x * by

    scale.__defaults__ = (factor,)
    return scale(3), scale.__defaults__


def attributes_that_change_kind(x: int):
    class Point:
        __slots__ = ("x", "__dict__")

        def norm(self):
            return abs(self.x)

    point, seen = Point(), []
    for step in range(4):
        point.x = point.y = x + step
        seen.append((point.x, point.y, point.norm()))
        if step == 1:
            point.norm = lambda: "own"
        if step == 2:
            Point.y = property(lambda self: "read", lambda self, value: seen.append("written"))
    return seen
