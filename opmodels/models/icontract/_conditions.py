"""One condition or snapshot, which takes what it needs by name, and the record of the checks that are under way."""

from typing import Any, NoReturn

from _prim import identity, is_instance, type_of

from ...product._contracts.base import Names, describe, misuse
from ...product._contracts.shapes import is_function, kind_of, shape_of
from ..contextvars import ContextVar
from .errors import ViolationError


class Callback:
    """With `needs_all`, even a parameter that has a default must be supplied."""

    def __init__(self, function: Any, needs_all: bool) -> None:
        if not callable(function):
            misuse(TypeError(f"a condition must be a function, not {type_of(function).__name__}"))
        shape = shape_of(function)
        self.function = function
        self.names = shape.names
        self.required = [name for name in shape.names if needs_all or name not in shape.defaults]

    def call(self, names: Names) -> Any:
        for name in self.required:
            if name not in names:
                known = ", ".join([known for known in names if known[0] != "_"]) or "no parameters"
                misuse(TypeError(f"{describe(self.function)} takes `{name}`, which is none of {known}"))
        return self.function(**{name: names[name] for name in self.names if name in names})

    def value(self, names: Names) -> Any:
        value = None if kind_of(self.function) == "coroutine" else self.call(names)
        if kind_of(self.function) == "coroutine" or type_of(value).__name__ == "coroutine":
            misuse(ValueError(f"{describe(self.function)} must be awaited, but its function is not async"))
        return value

    async def awaited(self, names: Names) -> Any:
        value = self.call(names)
        return await value if type_of(value).__name__ == "coroutine" else value


class Condition(Callback):
    def __init__(self, condition: Any, description: str | None, error: Any) -> None:
        is_maker = is_function(error) or type_of(error).__name__ == "method"
        is_class = is_instance(error, type) and issubclass(error, BaseException)
        if not (error is None or is_maker or is_class or is_instance(error, BaseException)):
            misuse(ValueError("`error` must be an exception, its class, or a function that makes one"))
        super().__init__(condition, False)
        self.description = description
        self.error: Any = Callback(error, True) if is_maker else error

    def holds(self, outcome: Any) -> bool:
        try:
            return bool(outcome)
        except Exception as error:
            raise ValueError(f"the outcome of {describe(self.function)} is neither true nor false") from error

    def fail(self, blame: str, names: Names) -> NoReturn:
        raise self.violation(blame, names)

    def violation(self, blame: str, names: Names) -> BaseException:
        if is_instance(self.error, BaseException):
            return self.error
        if is_instance(self.error, Callback):
            error = self.error.call(names)
            if not is_instance(error, BaseException):
                raise TypeError(f"{describe(self.error.function)} must give an exception")
            return error
        described = "" if self.description is None else f"{self.description}: "
        return (self.error or ViolationError)(f"{blame}: {described}{describe(self.function)}")


class Progress:
    """The functions and objects whose checks are under way, and so are not checked again.

    It is a tuple, so that paths which leave it as it was merge for nothing. The tasks that start after a context's
    first check share its record, as they do in icontract.
    """

    def __init__(self) -> None:
        self._numbers: tuple[int, ...] = ()

    def __contains__(self, value: Any) -> bool:
        return identity(value) in self._numbers

    def add(self, value: Any) -> None:
        self._numbers = (*self._numbers, identity(value))

    def discard(self, value: Any) -> None:
        gone = identity(value)
        self._numbers = tuple([number for number in self._numbers if number != gone])


_progress: Any = ContextVar("progress", default=None)


def progress() -> Progress:
    if _progress.get() is None:
        _progress.set(Progress())
    return _progress.get()
