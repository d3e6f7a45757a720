"""What the body of a pytest test uses. Marks and fixtures are accepted, but nothing here collects or runs tests."""

import re
from typing import Any, NoReturn

import _prim

from ._lazy import left_out


def __getattr__(name: str) -> Any:
    return left_out("pytest", name)


class Failed(BaseException):
    pass


class Skipped(BaseException):
    pass


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    raise Failed(reason)


def skip(reason: str = "", *, allow_module_level: bool = False) -> NoReturn:
    raise Skipped(reason)


class ExceptionInfo:
    def __init__(self, expected: Any, pattern: Any) -> None:
        self._expected = expected
        self._pattern = pattern

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            raise Failed(f"DID NOT RAISE {self._expected!r}")
        if not issubclass(kind, self._expected):
            return False
        self.type, self.value, self.typename = kind, error, kind.__name__
        return self._pattern is None or self.match(self._pattern)

    def match(self, regexp: Any) -> bool:
        if not re.search(regexp, "\n".join([str(self.value), *getattr(self.value, "__notes__", ())])):
            raise AssertionError("Regex pattern did not match.")
        return True

    def errisinstance(self, exc: Any) -> bool:
        return isinstance(self.value, exc)

    def __getattr__(self, name: str) -> Any:
        _prim.unsupported("ExceptionInfo." + name)


def raises(expected_exception: Any, *args: Any, **kwargs: Any) -> ExceptionInfo:
    if not args and any([name != "match" for name in kwargs]):
        _prim.unsupported("this option of pytest.raises")
    info = ExceptionInfo(expected_exception, None if args else kwargs.get("match"))
    if args:
        with info:
            args[0](*args[1:], **kwargs)
    return info


class approx:
    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self.expected = expected
        self.rel = rel
        self.abs = abs
        self.nan_ok = nan_ok

    def _is_near(self, actual: Any, expected: Any) -> bool:
        if not isinstance(expected, (int, float)) or bool in (type(actual), type(expected)):
            _prim.unsupported("pytest.approx of something other than ints and floats")
        if actual == expected or not isinstance(actual, (int, float, complex)):
            return actual == expected
        if expected != expected:
            return self.nan_ok and actual != actual
        if abs(expected) == float("inf"):
            return False
        floor = 1e-12 if self.abs is None else self.abs
        share = self.rel if self.rel is not None else 1e-6 if self.abs is None else 0
        if not (floor >= 0 and share >= 0):
            raise ValueError("a tolerance can't be negative or NaN")
        return abs(expected - actual) <= max(floor, share * abs(expected))

    def __eq__(self, actual: Any) -> bool:
        expected = self.expected
        if isinstance(expected, dict):
            same_keys = hasattr(actual, "keys") and set(actual.keys()) == set(expected)
            return same_keys and all([self._is_near(actual[key], expected[key]) for key in expected])
        if isinstance(expected, (list, tuple)):
            same_size = hasattr(actual, "__len__") and len(actual) == len(expected)
            return same_size and all([self._is_near(*pair) for pair in zip(actual, expected)])
        return self._is_near(actual, expected)

    def __bool__(self) -> bool:
        raise AssertionError("approx() is not supported in a boolean context.")


def _mark(*args: Any, **kwargs: Any) -> Any:
    """Return a lone function or class unchanged. Any other arguments are the mark's own."""
    is_target = len(args) == 1 and not kwargs and callable(args[0]) and getattr(args[0], "__name__", "") != "<lambda>"
    return args[0] if is_target else _mark


class _Marks:
    def __getattr__(self, name: str) -> Any:
        if name[:1] == "_":
            raise AttributeError("Marker name must NOT start with underscore")
        return _mark


mark = _Marks()


def param(*values: Any, marks: Any = (), id: str | None = None) -> tuple[Any, ...]:
    return values, marks, id


def fixture(fixture_function: Any = None, **options: Any) -> Any:
    if fixture_function is None:
        return fixture
    return lambda *args, **kwargs: fail(f'Fixture "{fixture_function.__name__}" called directly.')
