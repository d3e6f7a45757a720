"""What a test and its fixtures use of pytest. `_tests` runs them."""

import re
import warnings
from typing import Any

import _prim

from .._lazy import left_out
from ._outcomes import Failed

_PARTS = {
    "pytest._builtins": ("CaptureFixture", "MonkeyPatch"),
    "pytest._fixtures": ("FixtureRequest", "fixture"),
    "pytest._marks": ("mark",),
    "pytest._outcomes": ("fail", "importorskip", "skip", "xfail"),
}


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names:
            return _prim.get_attribute(_prim.load_model(part), name)
    return left_out("pytest", name)


def param(*values: Any, marks: Any = (), id: str | None = None) -> Any:
    return _prim.load_model("pytest._marks").ParameterSet(*values, marks=marks, id=id)


def hookimpl(function: Any = None, **options: Any) -> Any:
    return hookimpl if function is None else function


def register_assert_rewrite(*names: str) -> None:
    """That changes only the messages of failures."""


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


class WarningsRecorder:
    def __init__(self, expected: Any, pattern: Any) -> None:
        self._expected = expected
        self._pattern = pattern
        self._catcher = warnings.catch_warnings(record=True, action="always")

    def __enter__(self) -> Any:
        self._recorded: Any = self._catcher.__enter__()
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._catcher.__exit__(kind, error, traceback)
        if kind is not None and not issubclass(kind, Exception):
            return
        others = [found for found in self._recorded if not self._matches(found)]
        if len(others) == len(self._recorded):
            raise Failed(f"DID NOT WARN. No warnings of type {self._expected} were emitted.")
        for found in others:
            warnings.warn(found.message, stacklevel=1)

    def _matches(self, found: Any) -> bool:
        is_expected = issubclass(found.category, self._expected)
        return is_expected and (self._pattern is None or bool(re.search(self._pattern, str(found.message))))

    def __len__(self) -> int:
        return len(self._recorded)

    def __iter__(self) -> Any:
        return iter(self._recorded)

    def __getitem__(self, index: int) -> Any:
        return self._recorded[index]

    def __getattr__(self, name: str) -> Any:
        return self._recorded if name == "list" else _prim.unsupported("WarningsRecorder." + name)


def warns(expected_warning: Any = Warning, *args: Any, **kwargs: Any) -> Any:
    if not args:
        return WarningsRecorder(expected_warning, kwargs.get("match"))
    with WarningsRecorder(expected_warning, None):
        return args[0](*args[1:], **kwargs)


def deprecated_call(*args: Any, **kwargs: Any) -> Any:
    return warns((DeprecationWarning, PendingDeprecationWarning, FutureWarning), *args, **kwargs)


def _is_numpy(value: Any) -> bool:
    return bool(type(value).__module__ == "numpy")


class approx:
    __array_ufunc__ = None
    __hash__: Any = None

    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self.expected = expected
        self.rel = rel
        self.abs = abs
        self.nan_ok = nan_ok

    def _is_near(self, actual: Any, expected: Any) -> bool:
        if _is_numpy(expected) and expected.shape:
            actual = _prim.load_model("numpy").asarray(actual)
            pairs = zip(actual.ravel().tolist(), expected.ravel().tolist())
            if not actual.shape:
                return all([self._is_near(actual.item(), item) for item in expected.ravel().tolist()])
            return actual.shape == expected.shape and all([self._is_near(*pair) for pair in pairs])
        expected = expected.item() if _is_numpy(expected) else expected
        if _is_numpy(actual):
            return all([self._is_near(item, expected) for item in actual.ravel().tolist()])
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
