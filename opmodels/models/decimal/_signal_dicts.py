"""The `flags` and `traps` of a context: mappings whose keys are always the signals, and whose values are bools."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import _prim


def view_of(table: dict[type, bool]) -> Any:
    view = SignalDict()
    _prim.set_slot(view, "signals", table)
    return view


def _table(view: Any) -> dict[type, bool]:
    table: dict[type, bool] = _prim.get_slot(view, "signals")
    if table is _prim.MISSING:
        raise ValueError("invalid signal dict")
    return table


def _checked(table: dict[type, bool], signal: Any) -> Any:
    if not isinstance(signal, type) or signal not in table:
        raise KeyError("valid values for signals are: ...")
    return signal


class SignalDictMixin:
    __module__ = "decimal"

    def __len__(self) -> int:
        return len(_table(self))

    def __iter__(self) -> Iterator[type]:
        return iter(self.copy())

    def __getitem__(self, signal: Any) -> bool:
        return _table(self)[_checked(_table(self), signal)]

    def __setitem__(self, signal: Any, value: Any) -> None:
        _table(self)[_checked(_table(self), signal)] = bool(value)

    def __delitem__(self, signal: Any) -> None:
        raise ValueError("signal keys cannot be deleted")

    def __eq__(self, other: Any) -> Any:
        table = _table(self)
        if isinstance(other, SignalDictMixin):
            return table == _table(other)
        if not isinstance(other, dict) or other.keys() != table.keys():
            return NotImplemented
        return table == {signal: bool(other[signal]) for signal in table}

    def __repr__(self) -> str:
        return "{" + ", ".join([f"{signal!r}:{is_set}" for signal, is_set in _table(self).items()]) + "}"

    def copy(self) -> dict[type, bool]:
        return dict(_table(self))


class SignalDict(SignalDictMixin, MutableMapping[type, bool]):
    __module__ = "abc"
