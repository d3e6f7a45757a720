"""The reader and writer under the library's own `csv.py`."""

from typing import Any

import _prim

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)

_DEFAULTS = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}

_dialects: dict[str, Any] = {}
_field_limit = 131072


class Error(Exception):
    pass


class Dialect:
    escapechar: Any
    quoting: int

    def __init__(self, dialect: Any = None, **options: Any) -> None:
        base = get_dialect(dialect) if isinstance(dialect, str) else dialect
        chosen = vars(self)
        for name in _DEFAULTS:
            chosen[name] = options.pop(name, getattr(base, name, _DEFAULTS[name]))
        for name in options:
            raise TypeError(f"this function got an unexpected keyword argument '{name}'")
        marks = [chosen[name] for name in ("delimiter", "escapechar", "quotechar") if chosen[name] is not None]
        if chosen["delimiter"] is None or not all([isinstance(mark, str) and len(mark) == 1 for mark in marks]):
            raise TypeError("the delimiter, quotechar and escapechar must be 1-character strings")
        if chosen["quoting"] not in range(6):
            raise TypeError('bad "quoting" value')
        if chosen["quotechar"] is None and chosen["quoting"] != QUOTE_NONE:
            _prim.unsupported("a CSV dialect that quotes and has no quotechar")
        if len(set(marks)) != len(marks) or any([mark in "\r\n" + chosen["lineterminator"] for mark in marks]):
            raise ValueError("bad delimiter, quotechar or escapechar value")
        for name in ("escapechar", "quotechar"):
            if chosen[name] == " " and chosen["skipinitialspace"]:
                raise ValueError(f"bad {name} value")

    def __setattr__(self, name: str, value: object) -> None:
        self.__delattr__(name)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"attribute '{name}' of '_csv.Dialect' objects is not writable")


def register_dialect(name: str, dialect: Any = None, **fmtparams: Any) -> None:
    _dialects[name] = Dialect(dialect, **fmtparams)


def get_dialect(name: str) -> Any:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: Any = _prim.MISSING) -> int:
    global _field_limit
    old = _field_limit
    if new_limit is not _prim.MISSING:
        _field_limit = _prim.to_index(new_limit)
    return old


_START, _PLAIN, _QUOTED, _AFTER_QUOTE, _ENDED = range(5)


class reader:
    def __init__(self, iterable: Any, dialect: Any = None, /, **fmtparams: Any) -> None:
        self._lines = iter(iterable)
        self.dialect: Any = Dialect(dialect, **fmtparams)
        self.line_num = 0
        if self.dialect.escapechar is not None or self.dialect.quoting not in (QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONE):
            _prim.unsupported("reading CSV with an escapechar or with typed quoting")

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> list[str]:
        self._row: list[str] = []
        self._field = ""
        state = _START
        for line in self._lines:
            if not isinstance(line, str):
                raise Error(f"iterator should return strings, not {type(line).__name__}")
            self.line_num += 1
            state = _ENDED if state == _START and line[:1] in "\r\n" else state
            for character in line:
                state = self._take(state, character)
            if state != _QUOTED:
                return self._row if state == _ENDED else self._row + [self._field]
        if state == _START:
            raise StopIteration
        if self.dialect.strict:
            raise Error("unexpected end of data")
        return self._row + [self._field]

    def _take(self, state: int, character: str) -> int:
        dialect = self.dialect
        is_quote = character == dialect.quotechar and dialect.quoting != QUOTE_NONE
        if state == _ENDED:
            if character not in "\r\n":
                raise Error("new-line character seen in unquoted field - do you need to open the file with newline=''?")
            return _ENDED
        if is_quote and state == _QUOTED:
            return _AFTER_QUOTE if dialect.doublequote else _PLAIN
        if state == _START and (is_quote or (character == " " and dialect.skipinitialspace)):
            return _QUOTED if is_quote else _START
        if state != _QUOTED and (character == dialect.delimiter or character in "\r\n"):
            self._row.append(self._field)
            self._field = ""
            return _START if character == dialect.delimiter else _ENDED
        if state == _AFTER_QUOTE and not is_quote and dialect.strict:
            raise Error(f"'{dialect.delimiter}' expected after '{dialect.quotechar}'")
        if len(self._field) >= _field_limit:
            raise Error(f"field larger than field limit ({_field_limit})")
        self._field += character
        return _QUOTED if state == _QUOTED or (state == _AFTER_QUOTE and is_quote) else _PLAIN


class writer:
    def __init__(self, fileobj: Any, dialect: Any = None, /, **fmtparams: Any) -> None:
        if not hasattr(fileobj, "write"):
            raise TypeError('argument 1 must have a "write" method')
        self._write = fileobj.write
        self.dialect: Any = Dialect(dialect, **fmtparams)
        dialect = self.dialect
        if dialect.escapechar is not None or dialect.quoting == QUOTE_NONE or not dialect.doublequote:
            _prim.unsupported("writing CSV with escapes instead of quotes")
        if dialect.skipinitialspace and dialect.delimiter == " ":
            _prim.unsupported("writing CSV whose delimiter is skipped")

    def _field(self, value: Any) -> str:
        dialect, text = self.dialect, "" if value is None else str(value)
        is_number = any([hasattr(type(value), hook) for hook in ("__int__", "__float__", "__index__", "__complex__")])
        always = (False, True, not is_number, False, isinstance(value, str), value is not None)[dialect.quoting]
        special = dialect.delimiter + dialect.quotechar + dialect.lineterminator + "\r\n"
        if not always and not any([character in special for character in text]):
            return text
        return dialect.quotechar + text.replace(dialect.quotechar, 2 * dialect.quotechar) + dialect.quotechar

    def writerow(self, row: Any, /) -> Any:
        if not hasattr(row, "__iter__") and not hasattr(row, "__getitem__"):
            raise Error(f"iterable expected, not {type(row).__name__}")
        fields = [self._field(value) for value in row]
        if fields == [""]:
            if self.dialect.quoting in (QUOTE_STRINGS, QUOTE_NOTNULL):
                raise Error("single empty field record must be quoted")
            fields = [2 * self.dialect.quotechar]
        return self._write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Any, /) -> None:
        for row in rows:
            self.writerow(row)
