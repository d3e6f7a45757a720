"""What a test module needs of `pytest` in order to be imported and proved. Marks and fixtures change nothing."""

import re
from typing import Any, NoReturn

from _prim import assume, is_instance, note, type_of, unsupported


class Failed(BaseException):
    pass


class _Mark:
    def __call__(self, /, *args: Any, **kwargs: object) -> Any:
        is_target = len(args) == 1 and not kwargs and (is_instance(args[0], type) or callable(args[0]))
        return args[0] if is_target and getattr(args[0], "__name__", "<lambda>") != "<lambda>" else self


class _Marks:
    def __getattr__(self, name: str) -> _Mark:
        return _Mark()


mark = _Marks()


def fixture(function: Any = None, /, **options: object) -> Any:
    return (lambda decorated: decorated) if function is None else function


def param(*values: object, **options: object) -> tuple[object, ...]:
    return values


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    raise Failed(reason)


def skip(reason: str = "", *, allow_module_level: bool = False) -> None:
    note("assumption", "the inputs on which the test skips itself are left out")
    # A skipped test does not fail, so no failing execution is lost.
    assume(False)


class raises:
    """The context manager, which also stands for the exception's description."""

    def __init__(self, expected_exception: Any, *args: object, match: Any = None, **options: object) -> None:
        if args or options:
            unsupported("pytest.raises with more than an exception class and `match`")
        self._expected, self._match = expected_exception, match

    def __enter__(self) -> Any:
        return self

    def __exit__(self, cls: Any, error: Any, traceback: object) -> bool:
        if error is None:
            fail(f"DID NOT RAISE {self._expected!r}")
        if not isinstance(error, self._expected):
            return False
        self.type, self.value, self.typename = cls, error, cls.__name__
        if self._match is not None:
            self.match(self._match)
        return True

    def match(self, regexp: Any) -> bool:
        if re.search(regexp, "\n".join([str(self.value), *getattr(self.value, "__notes__", [])])) is None:
            raise AssertionError(f"the message does not match {regexp!r}")
        return True

    def errisinstance(self, exc: Any) -> bool:
        return isinstance(self.value, exc)


class approx:
    """A number, or a list or a tuple of them, within a tolerance."""

    __hash__: Any = None

    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self._expected, self._relative, self._absolute, self._nan_ok = expected, rel, abs, nan_ok

    def _is_close(self, actual: Any, expected: Any) -> bool:
        if type_of(expected) not in (int, float) or type_of(actual) not in (int, float):
            unsupported("pytest.approx of anything but ints and floats")
        if actual == expected:
            return True
        if expected != expected:
            return self._nan_ok and bool(actual != actual)
        if abs(expected) == float("inf"):
            return False
        tolerance = 1e-12 if self._absolute is None else self._absolute
        relative = 1e-6 if self._relative is None and self._absolute is None else self._relative or 0
        if not (tolerance >= 0 and relative >= 0):
            raise ValueError("a tolerance must be a number that is not negative")
        return bool(abs(expected - actual) <= max(relative * abs(expected), tolerance))

    def __eq__(self, actual: Any) -> bool:
        expected = self._expected
        if not is_instance(expected, (list, tuple)) or not is_instance(actual, (list, tuple)):
            return self._is_close(actual, expected)
        return len(actual) == len(expected) and all(self._is_close(*pair) for pair in zip(actual, expected))
