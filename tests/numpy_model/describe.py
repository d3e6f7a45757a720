"""Starts each case, on the engine and on CPython. It reduces a result to plain values that tell all about it."""

import copy  # noqa: F401
import math  # noqa: F401
import numbers  # noqa: F401
import warnings  # noqa: F401
from typing import Any

import numpy as np


def _outcome(trial: Any, *arguments: Any) -> Any:
    try:
        return trial(*arguments)
    except Exception as error:
        return "raised " + type(error).__name__


def _describe(result: Any, operands: list[Any], flags: str) -> Any:
    return _plain(result, operands, flags), [_items(each, flags) for each in operands]


def _plain(value: Any, operands: list[Any], flags: str) -> Any:
    if isinstance(value, (tuple, list)):
        return type(value).__name__, [_plain(each, operands, flags) for each in value]
    if isinstance(value, np.ndarray):
        aliases = [(value is each, np.shares_memory(value, each)) for each in operands]
        layout = None if "l" in flags else _layout(value)
        return "array", value.dtype.name, value.shape, _items(value, flags), aliases, value.flags.writeable, layout
    if isinstance(value, np.generic):
        return type(value).__name__, _items(value, flags)
    return repr(value) if isinstance(value, np.dtype) else value


def _layout(array: Any) -> Any:
    """Tell which later reshapes would be views."""
    inner_pair = array.ndim > 2 and array.size > 0 and array[0].flags.c_contiguous
    return array.flags.c_contiguous, array.flags.f_contiguous, inner_pair


def _items(value: Any, flags: str) -> Any:
    items = np.ravel(value).tolist()
    return [each + 0 for each in items] if "z" in flags or "~" in flags else items
