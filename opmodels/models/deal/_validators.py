"""A validator takes the arguments as passed, or all in one `_`. It fails by giving a false value or a text."""

from typing import Any, NoReturn

from _prim import is_instance, set_slot, type_of, unsupported

from ...product._contracts.base import Names, describe, misuse
from ...product._contracts.shapes import Shape, shape_of
from ._errors import ContractError


class AttrDict(dict[str, Any]):
    """A name that a dict has, such as `items`, means the dict's method."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        return self[name]


class _Empty:
    """The default of a parameter that has none."""


class Validator:
    """`function` is what the decorator was applied to, if that is a function."""

    def __init__(self, test: Any, message: str | None, exception: Any) -> None:
        self.test = test
        self.exception = exception(message) if message and is_instance(exception, type) else exception
        self.function: Any = None
        if hasattr(test, "is_valid"):
            unsupported("a scheme as the validator of a contract")
        self.is_short = callable(test) and shape_of(test).names == ("_",)

    def outcome(self, arguments: tuple[Any, ...], keywords: Names) -> Any:
        if not callable(self.test):
            misuse(TypeError(f"a validator must be a function, not {type_of(self.test).__name__}"))
        if self.is_short:
            return self.test(AttrDict(self._variables(arguments, keywords)))
        return self.test(*arguments, **keywords)

    def holds(self, arguments: tuple[Any, ...], keywords: Names) -> bool:
        outcome = self.outcome(arguments, keywords)
        return type_of(outcome) is not str and bool(outcome)

    def check(self, arguments: tuple[Any, ...], keywords: Names, blame: str, cause: Exception | None = None) -> None:
        outcome = self.outcome(arguments, keywords)
        if type_of(outcome) is str or not outcome:
            self.fail(outcome if type_of(outcome) is str else "", self._variables(arguments, keywords), blame, cause)

    def _variables(self, arguments: tuple[Any, ...], keywords: Names) -> Names:
        if not self.is_short:
            return _named(shape_of(self.test), arguments, keywords, keywords)
        if self.function is None:
            return keywords
        passed = {name: value for name, value in keywords.items() if name != "result"}
        return _named(shape_of(self.function), arguments, passed, keywords)

    def fail(self, message: str, variables: Names, blame: str, cause: Exception | None) -> NoReturn:
        """An instance only lends its class and its first argument."""
        cls = self.exception
        if is_instance(cls, Exception):
            message = message or (cls.args[0] if cls.args else "")
            cls = type_of(cls)
        if not issubclass(cls, ContractError):
            raise (cls(message) if message else cls()) from cause
        error = cls(message=message or "", validator=self.test, errors=None, params=variables, origin=self.function)
        set_slot(error, ".blame", (blame, "" if self.test is None else describe(self.test)))
        raise error from cause


def _named(shape: Shape, arguments: tuple[Any, ...], passed: Names, keywords: Names) -> Names:
    bound = shape.bind(arguments, passed)
    if bound is None:
        raise TypeError("the arguments do not fit the parameters")
    for name in (shape.rest, shape.options):
        if name is not None and not bound[name]:
            bound[name] = _Empty
    return keywords | bound
