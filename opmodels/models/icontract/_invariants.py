"""`invariant`, which wraps the methods that a class has when it is decorated, those of its builtin bases too."""

import enum
from typing import Any

from _prim import MISSING, function_info, get_attribute, get_slot, instance_dict, is_instance, lookup, set_slot, type_of

from ...product._contracts.base import Names, misuse, promises
from ...product._contracts.shapes import imitate, is_function, kind_of, shape_of, written_function
from ._conditions import Condition, progress

LISTS = ("__invariants__", "__invariants_on_call__", "__invariants_on_setattr__")

_NATIVE_MODULES = ("builtins", "array", "datetime", "decimal")
_NATIVE_CLASSES = ("collections.deque", "collections.OrderedDict", "collections.defaultdict")
# Of the methods that CPython has in C, only these are of the kind that icontract wraps.
_BINARY = "add and divmod floordiv lshift matmul mod mul or pow rshift sub truediv xor".split()
_SLOTS = (
    *"abs bool call contains delattr delitem eq float ge getitem gt hash index int invert iter le len lt".split(),
    *"ne neg next pos setattr setitem str".split(),
    *[prefix + name for name in _BINARY for prefix in ("", "r", "i")],
)
_NO_SLOTS = ("list.__getitem__", "dict.__getitem__", "dict.__contains__", "set.__contains__", "frozenset.__contains__")


class InvariantCheckEvent(enum.Flag):
    CALL = 1
    SETATTR = 2
    ALL = 3


class Invariant(Condition):
    on_call = on_setattr = False


class invariant:
    def __init__(
        self,
        condition: Any,
        description: str | None = None,
        a_repr: object = None,
        enabled: bool = True,
        error: Any = None,
        check_on: Any = InvariantCheckEvent.CALL,
    ) -> None:
        self.enabled = enabled
        if not enabled:
            return
        added = self._invariant = Invariant(condition, description, error)
        added.on_call, added.on_setattr = InvariantCheckEvent.CALL in check_on, InvariantCheckEvent.SETATTR in check_on
        if kind_of(condition) == "coroutine":
            misuse(ValueError("an invariant cannot be async"))
        if added.required and added.required != ["self"]:
            misuse(ValueError(f"an invariant takes only `self`, not `{', '.join(added.names)}`"))

    def __call__(self, cls: Any) -> Any:
        if not self.enabled:
            return cls
        if not is_instance(cls, type):
            misuse(TypeError(f"an invariant must decorate a class, not {type_of(cls).__name__}"))
        # Without `DBC`, a subclass adds to the very lists of its base.
        if not hasattr(cls, LISTS[0]):
            for name in LISTS:
                setattr(cls, name, [])
        added = self._invariant
        for name, is_wanted in zip(LISTS, (True, added.on_call, added.on_setattr)):
            if is_wanted:
                getattr(cls, name).append(added)
        guard(cls)
        return cls


def guard(cls: Any) -> None:
    """The last invariant alone decides which methods are wrapped."""
    set_slot(cls, ".library invariants", _why_unchecked)
    last = cls.__invariants__[-1]
    owners = {name: base for base in cls.__mro__[::-1] for name in instance_dict(base)}
    for name, owner in owners.items():
        is_special = name.startswith("__") and name.endswith("__")
        if name in ("__new__", "__init__", "__setstate__", "__repr__", "__getattribute__"):
            continue
        if (name[0] == "_" and not is_special) or not (last.on_setattr if name == "__setattr__" else last.on_call):
            continue
        member = instance_dict(owner)[name]
        if _is_native(owner):
            if callable(member) and name[2:-2] in _SLOTS and f"{owner.__name__}.{name}" not in _NO_SLOTS:
                setattr(cls, name, _around(member, name))
        elif is_function(member):
            setattr(cls, name, _around(member, name))
        elif is_instance(member, property) and not _is_field(member):
            parts = [part and _around(part, name) for part in (member.fget, member.fset, member.fdel)]
            setattr(cls, name, property(parts[0], parts[1], parts[2], member.__doc__))
    _guard_construction(cls)


def _is_native(cls: Any) -> bool:
    return cls.__module__ in _NATIVE_MODULES or f"{cls.__module__}.{cls.__name__}" in _NATIVE_CLASSES


def _is_field(member: Any) -> bool:
    """Tell a descriptor that CPython has in C, such as a field of a named tuple."""
    getter = written_function(member.fget)
    return is_function(getter) and function_info(getter)["origin"] == "model"


def _guard_construction(cls: Any) -> None:
    constructor = cls.__init__
    if constructor is object.__init__:
        cls.__new__ = _after_new(cls.__new__)
    elif "__init__" in instance_dict(cls):
        cls.__init__ = _after(constructor, cls)
    else:

        def __init__(self: Any, *arguments: Any, **keywords: Any) -> None:
            constructor(self, *arguments, **keywords)

        set_slot(__init__, ".completes", lambda: constructor)
        cls.__init__ = _after(__init__, cls)
    if lookup(cls, "__setstate__") is not MISSING:
        if not is_function(cls.__setstate__):
            misuse(AssertionError(f"icontract cannot wrap the `__setstate__` of {cls.__name__}"))
        cls.__setstate__ = _after(cls.__setstate__, cls)


def _why_unchecked(member: Any) -> str | None:
    """Say why the invariant that a class has is not checked around the whole of a method."""
    if not _is_guarded(member):
        return "icontract checks it only in the classes that it decorates and in subclasses of DBC"
    if kind_of(written_function(member)) in ("generator", "async_generator"):
        return "icontract checks it only when the generator is made"
    return None


def _is_guarded(function: Any) -> bool:
    while function is not None and not get_slot(function, ".checks invariants", False):
        function = get_attribute(function, "__wrapped__", None)
    return function is not None


def _finished(wrapper: Any, function: Any) -> Any:
    set_slot(wrapper, ".checks invariants", True)
    set_slot(wrapper, ".transparent", True)
    return imitate(wrapper, function)


def _check(invariants: list[Invariant], instance: Any, moment: str) -> None:
    names = {"self": instance}
    with promises:
        for condition in invariants:
            if not condition.holds(condition.call(names)):
                condition.fail(f"the invariant of {type_of(instance).__name__} is broken {moment}", names)


def _finder(function: Any) -> Any:
    """The instance is the argument that is called `self`."""
    written = written_function(function)
    is_users = is_function(written) and function_info(written)["origin"] != "model"
    names = shape_of(function).names if is_users else ("self",)
    position = names.index("self") if "self" in names else None

    def find(arguments: tuple[Any, ...], keywords: Names) -> Any:
        return arguments[position] if position is not None and position < len(arguments) else keywords["self"]

    return find


def _after_new(function: Any) -> Any:
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        instance = function(*arguments, **keywords)
        _check(instance.__class__.__invariants__, instance, "after __new__()")
        return instance

    return function if _is_guarded(function) else _finished(wrapper, function)


def _after(function: Any, cls: Any) -> Any:
    """A constructor checks the invariants of its own class, even when that of a subclass calls it."""
    find = _finder(function)

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        instance, running = find(arguments, keywords), progress()
        running.add(instance)
        try:
            result = function(*arguments, **keywords)
            _check(cls.__invariants__, instance, f"after {function.__name__}()")
        finally:
            running.discard(instance)
        return result

    return function if _is_guarded(function) else _finished(wrapper, function)


def _around(function: Any, name: str) -> Any:
    if _is_guarded(function):
        return function
    find = _finder(function)
    listed = LISTS[2] if name == "__setattr__" else LISTS[1]
    before, after = f"before {name}()", f"after {name}()"

    def plain(*arguments: Any, **keywords: Any) -> Any:
        instance, running = find(arguments, keywords), progress()
        if instance in running:
            return function(*arguments, **keywords)
        invariants = getattr(instance.__class__, listed)
        running.add(instance)
        try:
            _check(invariants, instance, before)
            result = function(*arguments, **keywords)
            _check(invariants, instance, after)
        finally:
            running.discard(instance)
        return result

    async def awaiting(*arguments: Any, **keywords: Any) -> Any:
        instance, running = find(arguments, keywords), progress()
        if instance in running:
            return await function(*arguments, **keywords)
        invariants = getattr(instance.__class__, listed)
        running.add(instance)
        try:
            _check(invariants, instance, before)
            result = await function(*arguments, **keywords)
            _check(invariants, instance, after)
        finally:
            running.discard(instance)
        return result

    return _finished(awaiting if kind_of(function) == "coroutine" else plain, function)
