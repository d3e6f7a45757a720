"""`inv`, which makes a subclass that checks each assignment and each method, and `inherit`."""

from typing import Any

from _prim import bind, get_attribute, is_instance, set_slot, type_of

from ...product._contracts.base import misuse, promises
from ...product._contracts.shapes import imitate, is_function
from ._errors import InvContractError
from ._functions import ATTRIBUTE, contracts_for, switch
from ._validators import Validator

__name__ = "deal._runtime._invariant"


class InvariantedClass:
    def __getattribute__(self, name: str) -> Any:
        member = super().__getattribute__(name)
        if type_of(member).__name__ != "method" or type_of(member.__func__).__name__ == "builtin_function_or_method":
            return member

        def checked(*arguments: Any, **keywords: Any) -> Any:
            _check(self, f"before {name}()")
            result = member(*arguments, **keywords)
            _check(self, f"after {name}()")
            return result

        return imitate(checked, member)

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        _check(self, f"after setting `{name}`")


def _check(instance: Any, moment: str) -> None:
    """Unlike the other contracts, this is checked even inside a validator."""
    blame = f"the invariant of {type_of(instance).__name__.removesuffix('Invarianted')} is broken {moment}"
    with promises:
        for validator in type_of(instance)._deal_invariants:
            if validator.is_short:
                validator.check((), vars(instance), blame)
            else:
                validator.check((instance,), {}, blame)


def inv(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(validator, message, exception or InvContractError)

    def decorate(cls: Any) -> Any:
        if not is_instance(cls, type):
            misuse(TypeError(f"an invariant must decorate a class, not {type_of(cls).__name__}"))
        known = get_attribute(cls, "_deal_invariants", None)
        members = {"__module__": __name__, "_deal_invariants": [*(known or ()), added]}
        if known is None:
            heir = type(cls.__name__ + "Invarianted", (InvariantedClass, cls), members)
        else:
            heir = type(cls.__name__, (cls,), members)
        set_slot(heir, ".library invariants", lambda member: None)
        return heir

    return decorate


class Inherit:
    """At its first call, takes the contracts of the methods that it overrides. Its `self` is then the class."""

    def __init__(self, function: Any) -> None:
        imitate(self, function)
        self._function = function
        self._owner: Any = None
        set_slot(self, ".completes", self._complete)

    def __set_name__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def _complete(self) -> Any:
        function = self._function
        if self._owner is None:
            return function
        for base in self._owner.__mro__[1:]:
            theirs = get_attribute(get_attribute(base, function.__name__, None), ATTRIBUTE, None)
            if theirs is not None:
                ours = contracts_for(function)
                for kind in ("pres", "posts", "ensures", "raises", "reasons"):
                    getattr(ours, kind).extend(getattr(theirs, kind))
                if ours.markers is not None and theirs.markers is not None:
                    ours.markers.markers += theirs.markers.markers
                ours.markers = ours.markers or theirs.markers
                function = ours.wrapper
        method = bind(function, self._owner)
        setattr(self._owner, self._name, method)
        return method

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._complete()(*arguments, **keywords)


def inherit(func: Any) -> Any:
    if switch.is_removed:
        return func
    if not is_instance(func, type):
        return Inherit(func)
    for name in dir(func):
        if is_function(getattr(func, name)):
            member = Inherit(getattr(func, name))
            member.__set_name__(func, name)
            setattr(func, name, member)
    return func
