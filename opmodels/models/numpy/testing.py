"""`numpy.testing`, on numbers and arrays. The messages are shorter."""

from typing import Any

from _prim import is_instance, unsupported

from .._lazy import left_out
from . import _errors
from ._array import ndarray
from ._calls import operation
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import common_dtype
from ._scalars import generic

_INF = float("inf")


def __getattr__(name: str) -> Any:
    return left_out("numpy.testing", name)


def _fail(header: str, message: Any) -> AssertionError:
    return AssertionError(f"{header}\n{message}" if message else header)


def _compare(
    x: Any, y: Any, agree: Any, header: str, message: Any, strict: Any, equal_nan: Any, infinities: bool
) -> None:
    """NaNs, and perhaps infinities, must be in the same places. `agree` then decides on the other items."""
    if x._shape != y._shape and (strict or (x._shape and y._shape)):
        raise _fail(f"{header} (shapes {x._shape}, {y._shape} mismatch)", message)
    if strict and x._dtype is not y._dtype:
        raise _fail(f"{header} (dtypes {x._dtype}, {y._dtype} mismatch)", message)
    is_settled: Any = False
    tests = [lambda z: z != z] if equal_nan else []
    for test in tests + ([lambda z: z == _INF, lambda z: z == -_INF] if infinities else []):
        if (test(x) != test(y)).any():
            raise _fail(header + " (NaN or infinity in other places)", message)
        is_settled = is_settled | test(x)
    with _errors.errstate(all="ignore"):
        if not (agree(x, y) | is_settled).all():
            raise _fail(header, message)


@operation("actual desired", "testing.assert_array_equal")
def assert_array_equal(
    actual: Any, desired: Any, err_msg: Any = "", verbose: Any = True, *, strict: Any = False
) -> None:
    _compare(actual, desired, find("equal"), "Arrays are not equal", err_msg, strict, True, True)


@operation("x y", "testing.assert_array_less")
def assert_array_less(x: Any, y: Any, err_msg: Any = "", verbose: Any = True, *, strict: Any = False) -> None:
    _compare(x, y, find("less"), "Arrays are not strictly ordered `x < y`", err_msg, strict, True, False)


@operation("actual desired", "testing.assert_allclose")
def assert_allclose(
    actual: Any,
    desired: Any,
    rtol: Any = 1e-07,
    atol: Any = 0,
    equal_nan: Any = True,
    err_msg: Any = "",
    verbose: Any = True,
    *,
    strict: Any = False,
) -> None:
    def agree(x: Any, y: Any) -> Any:
        return find("isclose")(x, y, rtol, atol, equal_nan)

    _compare(
        actual, desired, agree, f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}", err_msg, strict, equal_nan, True
    )


@operation("actual desired", "testing.assert_array_almost_equal")
def assert_array_almost_equal(
    actual: Any, desired: Any, decimal: Any = 6, err_msg: Any = "", verbose: Any = True
) -> None:
    def agree(x: Any, y: Any) -> Any:
        return abs(x - to_array(y, common_dtype((y._dtype, float)))) < 1.5 * 10.0**-decimal

    _compare(actual, desired, agree, f"Arrays are not almost equal to {decimal} decimals", err_msg, False, True, True)


def _check_numbers(name: str, *values: Any) -> None:
    if not all([is_instance(value, (int, float, generic)) for value in values]):
        unsupported(f"numpy.testing.{name} of something other than numbers, arrays and their containers")


@operation("", "testing.assert_almost_equal")
def assert_almost_equal(actual: Any, desired: Any, decimal: Any = 7, err_msg: Any = "", verbose: Any = True) -> None:
    if is_instance(actual, (ndarray, list, tuple)) or is_instance(desired, (ndarray, list, tuple)):
        assert_array_almost_equal(actual, desired, decimal, err_msg)
        return
    _check_numbers("assert_almost_equal", actual, desired)
    if find("isfinite")(actual) and find("isfinite")(desired):
        agree = abs(desired - actual) < find("float64")(1.5 * 10.0**-decimal)
    else:
        agree = actual == desired or (actual != actual and desired != desired)
    if not agree:
        raise _fail(f"Arrays are not almost equal to {decimal} decimals", err_msg)


@operation("", "testing.assert_equal")
def assert_equal(actual: Any, desired: Any, err_msg: Any = "", verbose: Any = True) -> None:
    header = "Items are not equal"
    if is_instance(desired, dict):
        if not is_instance(actual, dict) or len(actual) != len(desired) or any([key not in actual for key in desired]):
            raise _fail(header, err_msg)
        for key in desired:
            assert_equal(actual[key], desired[key], err_msg)
    elif is_instance(desired, (list, tuple)) and is_instance(actual, (list, tuple)):
        if len(actual) != len(desired):
            raise _fail(header, err_msg)
        for pair in zip(actual, desired):
            assert_equal(*pair, err_msg)
    elif is_instance(actual, ndarray) or is_instance(desired, ndarray):
        assert_array_equal(actual, desired, err_msg)
    elif all([each is None or type(each) is str for each in (actual, desired)]):
        if actual != desired:
            raise _fail(header, err_msg)
    else:
        _check_numbers("assert_equal", actual, desired)
        if actual != desired if actual == actual else desired == desired:
            raise _fail(header, err_msg)
        if actual == 0 and find("signbit")(actual) != find("signbit")(desired):
            raise _fail(header, err_msg)


def assert_(val: Any, msg: Any = "") -> None:
    if not val:
        raise AssertionError(msg() if callable(msg) else msg)


def assert_raises(*arguments: Any, **keywords: Any) -> Any:
    from ..unittest import TestCase

    return TestCase().assertRaises(*arguments, **keywords)
