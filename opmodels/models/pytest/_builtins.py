"""The fixtures that come with pytest."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, is_instance, unsupported

from .. import os, sys
from .._unmodelled import leave_out
from ..collections import namedtuple
from ..io import StringIO
from ..unittest._patching import current_value, replace, resolve


def provide(name: str, finalizers: list[Callable[[], object]]) -> tuple[Any, str]:
    """Give the value of a fixture, and an expression that stands for it outside pytest."""
    if name == "monkeypatch":
        patcher = MonkeyPatch()
        finalizers.append(patcher.undo)
        return patcher, "__import__('pytest').MonkeyPatch()"
    if name == "capsys":
        capture = CaptureFixture()
        finalizers.append(capture.close)
        return capture, _CAPTURE
    unsupported(f"pytest's fixture `{name}`")


class MonkeyPatch:
    def __init__(self) -> None:
        self._undoings: list[Callable[[], object]] = []

    @classmethod
    def context(cls) -> Any:
        return cls()

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: object) -> None:
        self.undo()

    def setattr(self, target: Any, name: Any, value: Any = MISSING, raising: bool = True) -> None:
        if value is MISSING:
            value, (target, name) = name, _resolve(target)
        if raising and current_value(target, name) is MISSING:
            raise AttributeError(f"the target has no attribute {name!r}")
        self._undoings.append(replace(target, name, value))

    def delattr(self, target: Any, name: Any = MISSING, raising: bool = True) -> None:
        if name is MISSING:
            target, name = _resolve(target)
        if hasattr(target, name):
            former = current_value(target, name)
            delattr(target, name)
            self._undoings.append(lambda: setattr(target, name, former))
        elif raising:
            raise AttributeError(name)

    def setitem(self, dic: Any, name: Any, value: Any) -> None:
        self._remember_item(dic, name)
        dic[name] = value

    def delitem(self, dic: Any, name: Any, raising: bool = True) -> None:
        if name in dic:
            self._remember_item(dic, name)
            del dic[name]
        elif raising:
            raise KeyError(name)

    def _remember_item(self, dic: Any, name: Any) -> None:
        old = dic.get(name, MISSING)
        self._undoings.append(lambda: dic.pop(name, None) if old is MISSING else dic.__setitem__(name, old))

    def setenv(self, name: str, value: Any, prepend: str | None = None) -> None:
        value = str(value)
        self.setitem(os.environ, name, value + prepend + os.environ[name] if prepend and name in os.environ else value)

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def undo(self) -> None:
        while self._undoings:
            self._undoings.pop()()


leave_out(MonkeyPatch, "chdir syspath_prepend")


def _resolve(path: Any) -> tuple[Any, str]:
    if not is_instance(path, str) or "." not in path:
        raise TypeError("give a target and a name, or one dotted path")
    holder, _, name = path.rpartition(".")
    return resolve(holder), name


CaptureResult = namedtuple("CaptureResult", "out err")
_CAPTURE = (
    "(lambda sys, new: (put := lambda: vars(sys).update(stdout=new(), stderr=new()))() or type('Capture', (), "
    "{'readouterr': lambda self: (__import__('collections').namedtuple('Result', 'out err')"
    "(sys.stdout.getvalue(), sys.stderr.getvalue()), put())[0]})())(__import__('sys'), __import__('io').StringIO)"
)


class CaptureFixture:
    def __init__(self) -> None:
        self._outer = sys.stdout, sys.stderr
        self._streams: Any = [StringIO(newline="") for _ in self._outer]
        sys.stdout, sys.stderr = self._streams

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    def readouterr(self) -> Any:
        result = CaptureResult(*[stream.getvalue() for stream in self._streams])
        for stream in self._streams:
            stream.seek(0)
            stream.truncate()
        return result

    def close(self) -> None:
        sys.stdout, sys.stderr = self._outer


leave_out(CaptureFixture, "disabled")
