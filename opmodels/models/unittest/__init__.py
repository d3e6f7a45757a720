"""Test cases and their assertions, and `main` to run a module's. Failure messages are shorter than CPython's."""

import re
import sys
from collections.abc import Callable
from typing import Any, Literal, NoReturn

import _prim

from .._lazy import left_out
from .._unmodelled import leave_out


def __getattr__(name: str) -> Any:
    return _prim.load_model("unittest.mock") if name == "mock" else left_out("unittest", name)


class SkipTest(Exception):
    pass


class _Raises:
    def __init__(self, case: Any, expected: Any, pattern: Any) -> None:
        self._case = case
        self.expected = expected
        self._pattern = pattern

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            raise self._case.failureException(f"{getattr(self.expected, '__name__', self.expected)} not raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error
        if self._pattern is not None and not re.search(self._pattern, str(error)):
            raise self._case.failureException(f'"{self._pattern}" does not match "{error}"')
        return True

    def around(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if not arguments:
            return self
        with self:
            arguments[0](*arguments[1:], **keywords)


class _Warns(_Raises):
    def __enter__(self) -> Any:
        self._catcher = _prim.load_model("warnings").catch_warnings(record=True, action="always")
        self.warnings = self._catcher.__enter__()
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> Literal[False]:
        self._catcher.__exit__(kind, error, traceback)
        for self._found in self.warnings if kind is None else ():  # noqa: B020
            self.warning = self._found.message
            if isinstance(self.warning, self.expected) and re.search(self._pattern or "", str(self.warning)):
                return False
        if kind is None:
            raise self._case.failureException(f"{getattr(self.expected, '__name__', self.expected)} not triggered")
        return False

    filename = property(lambda self: self._found.filename)
    lineno = property(lambda self: self._found.lineno)


class _SubTest:
    """Lets a failure through at once, where a runner would record it and go on. The run fails either way."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        pass


def _unary(holds: Callable[[Any], Any], complaint: str) -> Any:
    def check(self: Any, value: Any, msg: Any = None) -> None:
        if not holds(value):
            raise self.failureException(complaint if msg is None else f"{complaint} : {msg}")

    return check


def _binary(holds: Callable[[Any, Any], Any], complaint: str) -> Any:
    def check(self: Any, first: Any, second: Any, msg: Any = None) -> None:
        if not holds(first, second):
            plain = type(first) in (int, str, bool) and type(second) in (int, str, bool)
            text = (
                _prim.lazy(lambda a, b: f"{a!r} {complaint} {b!r}", first, second)
                if plain
                else "first " + complaint + " second"
            )
            raise self.failureException(text if msg is None else f"{text} : {msg}")

    return check


def _equal_as(cls: Any) -> Any:
    return _binary(lambda a, b: isinstance(a, cls) and isinstance(b, cls) and a == b, "!=")


def _is_close(first: Any, second: Any, places: int | None, delta: Any) -> bool:
    if places is not None and delta is not None:
        raise TypeError("specify delta or places not both")
    gap = abs(first - second)
    return gap <= delta if delta is not None else round(gap, 7 if places is None else places) == 0


def _same_items(first: Any, second: Any) -> bool:
    first, second = list(first), list(second)
    return len(first) == len(second) and all([first.count(item) == second.count(item) for item in first])


class TestCase:
    failureException: Any = AssertionError
    longMessage = True
    maxDiff = 640

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._cleanups: list[Any] = []

    def setUp(self) -> None:
        pass

    tearDown = setUp
    setUpClass: Any = classmethod(lambda cls: None)
    tearDownClass = setUpClass

    def id(self) -> str:
        return f"{type(self).__module__}.{type(self).__qualname__}.{self._testMethodName}"

    def addCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append(lambda: function(*args, **kwargs))

    def doCleanups(self) -> bool:
        while self._cleanups:
            self._cleanups.pop()()
        return True

    def enterContext(self, cm: Any) -> Any:
        result = cm.__enter__()
        self.addCleanup(cm.__exit__, None, None, None)
        return result

    def subTest(self, msg: Any = None, **params: Any) -> Any:
        return _SubTest()

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    def fail(self, msg: Any = None) -> NoReturn:
        raise self.failureException(msg)

    assertTrue = _unary(lambda value: value, "the value is not true")
    assertFalse = _unary(lambda value: not value, "the value is not false")
    assertIsNone = _unary(lambda value: value is None, "the value is not None")
    assertIsNotNone = _unary(lambda value: value is not None, "unexpectedly None")
    assertEqual = _binary(lambda a, b: a == b, "!=")
    assertNotEqual = _binary(lambda a, b: a != b, "==")
    assertIs = _binary(_prim.is_identical, "is not")
    assertIsNot = _binary(lambda a, b: not _prim.is_identical(a, b), "is")
    assertIn = _binary(lambda a, b: a in b, "not found in")
    assertNotIn = _binary(lambda a, b: a not in b, "unexpectedly found in")
    assertLess = _binary(lambda a, b: a < b, "not less than")
    assertLessEqual = _binary(lambda a, b: a <= b, "not less than or equal to")
    assertGreater = _binary(lambda a, b: a > b, "not greater than")
    assertGreaterEqual = _binary(lambda a, b: a >= b, "not greater than or equal to")
    assertIsInstance = _binary(isinstance, "is not an instance of")
    assertNotIsInstance = _binary(lambda a, b: not isinstance(a, b), "is an instance of")
    assertRegex = _binary(lambda text, pattern: re.search(pattern, text), "does not match")
    assertNotRegex = _binary(lambda text, pattern: not re.search(pattern, text), "matches")
    assertCountEqual = _binary(_same_items, "has other items than")
    assertSequenceEqual = _binary(lambda a, b: len(a) == len(b) and list(a) == list(b), "!=")
    assertSetEqual = _binary(lambda a, b: not a.difference(b) and not b.difference(a), "!=")
    assertListEqual, assertTupleEqual = _equal_as(list), _equal_as(tuple)
    assertDictEqual, assertMultiLineEqual = _equal_as(dict), _equal_as(str)

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        if not (first == second or _is_close(first, second, places, delta)):
            raise self.failureException(msg or "the values are not close")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        if (
            first == second
            or _is_close(first, second, places, delta)
            or not (delta is None or abs(first - second) > delta)
        ):
            raise self.failureException(msg or "the values are close")

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        return _Raises(self, expected_exception, None).around(args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _Raises(self, expected_exception, expected_regex).around(args, kwargs)

    def assertWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        return _Warns(self, expected_warning, None).around(args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _Warns(self, expected_warning, expected_regex).around(args, kwargs)


leave_out(
    TestCase,
    "__call__ addClassCleanup addTypeEqualityFunc assertLogs assertNoLogs countTestCases "
    "debug defaultTestResult doClassCleanups enterClassContext run shortDescription",
)


class TestSuite:
    def __init__(self, tests: Any = ()) -> None:
        self._tests: list[Any] = []
        self.addTests(tests)

    def __iter__(self) -> Any:
        return iter(self._tests)

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, (TestCase, TestSuite)):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Any) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)


leave_out(TestSuite, "__call__ __eq__ __repr__ countTestCases debug run")


def skipIf(condition: object, reason: Any) -> Any:
    def decorator(test: Any) -> Any:
        if not condition:
            return test
        skipped = test if isinstance(test, type) else lambda *args, **kwargs: _skip(reason)
        skipped.__unittest_skip__ = True  # type: ignore[union-attr]
        return skipped

    return decorator


def _skip(reason: str) -> NoReturn:
    raise SkipTest(reason)


def skipUnless(condition: object, reason: str) -> Any:
    return skipIf(not condition, reason)


def skip(reason: Any) -> Any:
    return skipIf(True, "")(reason) if callable(reason) else skipIf(True, reason)


def expectedFailure(test_item: Any) -> Any:
    test_item.__unittest_expecting_failure__ = True
    return test_item


def _run_test(case: Any) -> None:
    method = getattr(case, case._testMethodName)
    if getattr(method, "__unittest_skip__", False):
        return
    if any([getattr(marked, "__unittest_expecting_failure__", False) for marked in (case, method)]):
        _prim.unsupported("running a test that is expected to fail")
    try:
        case.setUp()
        try:
            method()
        finally:
            case.tearDown()
    except SkipTest:
        pass
    case.doCleanups()


def _run_class(cls: Any, names: list[str]) -> None:
    try:
        cls.setUpClass()
    except SkipTest:
        return
    for name in names:
        _run_test(cls(name))
    cls.tearDownClass()


def main(*arguments: Any, verbosity: int = 1, **options: Any) -> NoReturn:
    """Run the tests of `__main__` and exit. The first failure ends the run, as the cause of `SystemExit(1)`."""
    namespace = vars(sys.modules["__main__"])
    if arguments or options or any([hook in namespace for hook in ("load_tests", "setUpModule", "tearDownModule")]):
        _prim.unsupported("unittest.main with options or module-level hooks")
    found = False
    for cls in [namespace[name] for name in sorted(namespace)]:
        if isinstance(cls, type) and issubclass(cls, TestCase):
            members = {name: None for base in cls.__mro__ for name in vars(base) if name[:4] == "test"}
            names = [name for name in sorted(members) if callable(getattr(cls, name))]
            names = names or ["runTest"] * hasattr(cls, "runTest")
            found = found or bool(names)
            try:
                if names and not getattr(cls, "__unittest_skip__", False):
                    _run_class(cls, names)
            except (Exception, SystemExit) as failure:
                raise SystemExit(1) from failure
    raise SystemExit(0 if found else 5)
