"""The reader and writer under the library's own `csv.py`."""

from typing import Any, NoReturn

import _prim

from ._builtins.support import is_iterable, read_only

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
_MARKS = ("delimiter", "escapechar", "quotechar")

_dialects: dict[str, Any] = {}
_field_limit = 131072


class Error(Exception):
    pass


def _refuse_copy(value: Any, *protocol: object) -> NoReturn:
    raise TypeError(f"cannot pickle '{type(value).__name__}' instances")


class Dialect:
    __slots__ = ()
    delimiter, doublequote, escapechar, lineterminator, quotechar, quoting, skipinitialspace, strict = [
        read_only(name) for name in _DEFAULTS
    ]
    __reduce__ = __reduce_ex__ = _refuse_copy

    def __new__(cls, dialect: Any = _prim.MISSING, /, **options: Any) -> Any:
        if dialect is _prim.MISSING and "dialect" in options:
            dialect = options.pop("dialect")
        for name in options:
            if name not in _DEFAULTS:
                raise TypeError(f"this function got an unexpected keyword argument '{name}'")
        base = get_dialect(dialect) if isinstance(dialect, str) else dialect
        if isinstance(base, Dialect) and not options:
            return base
        for name in _DEFAULTS if base is not _prim.MISSING else ():
            if name not in options and hasattr(base, name):
                options[name] = getattr(base, name)
        self = _prim.new_object(cls)
        for name in _DEFAULTS:
            _prim.set_slot(self, name, _option(name, options[name]) if name in options else _DEFAULTS[name])
        if self.quotechar is None and "quoting" not in options:
            _prim.set_slot(self, "quoting", QUOTE_NONE)
        _check(self)
        return self


def _option(name: str, value: Any) -> Any:
    if name == "quoting":
        if type(value) is not int:
            raise TypeError('"quoting" must be an integer')
        if not -(2**31) <= value < 2**31:
            raise OverflowError("Python int too large to convert to C int")
    elif name == "lineterminator":
        if not isinstance(value, str):
            raise TypeError("lineterminator must be set" if value is None else '"lineterminator" must be a string')
    elif name not in _MARKS:
        return bool(value)
    elif isinstance(value, str):
        if len(value) != 1:
            raise TypeError(f'"{name}" must be a 1-character string')
    elif value is not None or name == "delimiter":
        raise TypeError(
            f'"{name}" must be string{"" if name == "delimiter" else " or None"}, not {type(value).__name__}'
        )
    return value


def _check(dialect: Any) -> None:
    if not QUOTE_MINIMAL <= dialect.quoting <= QUOTE_NOTNULL:
        raise TypeError('bad "quoting" value')
    if dialect.quotechar is None and dialect.quoting != QUOTE_NONE:
        raise TypeError("quotechar must be set if quoting enabled")
    marks = [(name, getattr(dialect, name)) for name in _MARKS if getattr(dialect, name) is not None]
    for name, mark in marks:
        if mark in "\r\n" or (mark == " " and dialect.skipinitialspace and name != "delimiter"):
            raise ValueError(f"bad {name} value")
        if mark in dialect.lineterminator:
            raise ValueError(f"bad {name} or lineterminator value")
    for at, (name, mark) in enumerate(marks):
        for other, later in marks[at + 1 :]:
            if mark == later:
                raise ValueError(f"bad {name} or {other} value")


def register_dialect(name: Any, dialect: Any = _prim.MISSING, /, **fmtparams: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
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
        if type(new_limit) is not int:
            raise TypeError("limit must be an integer")
        if not -(2**63) <= new_limit < 2**63:
            raise OverflowError("Python int too large to convert to C long")
        _field_limit = new_limit
    return old


_START, _PLAIN, _QUOTED, _AFTER_QUOTE, _ENDED, _ESCAPED, _ESCAPED_IN_QUOTES, _AFTER_ESCAPED_BREAK = range(8)


class reader:
    def __init__(self, iterable: Any, dialect: Any = _prim.MISSING, /, **fmtparams: Any) -> None:
        self._lines = iter(iterable)
        _prim.set_slot(self, "dialect", Dialect(dialect, **fmtparams))
        _prim.set_slot(self, "line_num", 0)

    dialect, line_num = read_only("dialect"), read_only("line_num")

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> list[Any]:
        self._row: list[Any] = []
        self._field, self._is_quoted = "", False
        state = _START
        for line in self._lines:
            if not isinstance(line, str):
                kind = type(line).__name__
                raise Error(f"iterator should return strings, not {kind} (the file should be opened in text mode)")
            _prim.set_slot(self, "line_num", self.line_num + 1)
            state = _ENDED if state == _START and line[:1] in "\r\n" else state
            for character in line:
                state = self._take(state, character)
            if self.dialect.escapechar is not None and state in (_ESCAPED, _ESCAPED_IN_QUOTES):
                self._add("\n")
                state = _PLAIN if state == _ESCAPED else _QUOTED
            elif state != _QUOTED and state != _AFTER_ESCAPED_BREAK:
                return self._row if state == _ENDED else self._end_field()
        if state == _START:
            raise StopIteration
        if self.dialect.strict:
            raise Error("unexpected end of data")
        return self._end_field()

    def _add(self, character: str) -> None:
        if len(self._field) >= _field_limit:
            raise Error(f"field larger than field limit ({_field_limit})")
        self._field += character

    def _end_field(self) -> list[Any]:
        value: Any = self._field
        quoting = self.dialect.quoting
        if quoting in (QUOTE_STRINGS, QUOTE_NOTNULL) and not value and not self._is_quoted:
            value = None
        elif quoting in (QUOTE_STRINGS, QUOTE_NONNUMERIC) and value and not self._is_quoted:
            value = float(value)
        self._row.append(value)
        self._field, self._is_quoted = "", False
        return self._row

    def _take(self, state: int, character: str) -> int:
        dialect = self.dialect
        is_quote = character == dialect.quotechar and dialect.quoting != QUOTE_NONE
        if state == _ENDED:
            if character not in "\r\n":
                raise Error("new-line character seen in unquoted field - do you need to open the file with newline=''?")
            return _ENDED
        if dialect.escapechar is not None:
            if state == _ESCAPED or state == _ESCAPED_IN_QUOTES:
                self._add(character)
                return _QUOTED if state != _ESCAPED else _AFTER_ESCAPED_BREAK if character in "\r\n" else _PLAIN
            if character == dialect.escapechar and state != _AFTER_QUOTE:
                return _ESCAPED_IN_QUOTES if state == _QUOTED else _ESCAPED
        if is_quote and state == _QUOTED:
            return _AFTER_QUOTE if dialect.doublequote else _PLAIN
        if state == _START and (is_quote or (character == " " and dialect.skipinitialspace)):
            self._is_quoted = is_quote
            return _QUOTED if is_quote else _START
        if state != _QUOTED and (character == dialect.delimiter or character in "\r\n"):
            self._end_field()
            return _START if character == dialect.delimiter else _ENDED
        if state == _AFTER_QUOTE and not is_quote and dialect.strict:
            raise Error(f"'{dialect.delimiter}' expected after '{dialect.quotechar}'")
        self._add(character)
        if dialect.escapechar is not None and state == _AFTER_ESCAPED_BREAK:
            return state
        return _QUOTED if state == _QUOTED or (state == _AFTER_QUOTE and is_quote) else _PLAIN


class writer:
    def __init__(self, fileobj: Any, dialect: Any = _prim.MISSING, /, **fmtparams: Any) -> None:
        self._write: Any = getattr(fileobj, "write", None)
        if not callable(self._write):
            raise TypeError('argument 1 must have a "write" method')
        _prim.set_slot(self, "dialect", Dialect(dialect, **fmtparams))

    dialect = read_only("dialect")

    def _may_quote(self, value: object) -> bool:
        quoting = self.dialect.quoting
        return quoting != QUOTE_NONE and (value is not None or quoting not in (QUOTE_STRINGS, QUOTE_NOTNULL))

    def _escaped(self, character: str) -> str:
        dialect = self.dialect
        if dialect.quoting == QUOTE_NONE:
            needs_escape = character in self._special() or character == dialect.escapechar
        elif character == dialect.quotechar and dialect.doublequote:
            return 2 * character
        else:
            needs_escape = character == dialect.quotechar or character == dialect.escapechar
        if needs_escape and dialect.escapechar is None:
            raise Error("need to escape, but no escapechar set")
        return dialect.escapechar + character if needs_escape else character

    def _special(self) -> str:
        """List the characters that call for quotes, or for an escape where there are none."""
        dialect = self.dialect
        quote = dialect.quotechar if dialect.doublequote or dialect.quoting == QUOTE_NONE else None
        special: str = dialect.delimiter + (quote or "") + dialect.lineterminator + "\r\n"
        return special

    def _field(self, value: Any) -> str:
        dialect, text = (
            self.dialect,
            "" if value is None else _prim.exact(value if isinstance(value, str) else str(value)),
        )
        is_number = any([hasattr(type(value), hook) for hook in ("__int__", "__float__", "__index__")])
        is_number = is_number or isinstance(value, complex)
        is_quoted = (False, True, not is_number, False, isinstance(value, str), value is not None)[dialect.quoting]
        if dialect.delimiter == " " and dialect.skipinitialspace and not text:
            if not self._may_quote(value):
                raise Error("empty field must be quoted if delimiter is a space and skipinitialspace is true")
            is_quoted = True
        if dialect.quoting != QUOTE_NONE and not is_quoted:
            special = self._special()
            is_quoted = any([character in special for character in text])
        if dialect.escapechar is not None or dialect.quoting == QUOTE_NONE or not dialect.doublequote:
            text = "".join([self._escaped(character) for character in text])
        elif is_quoted:
            text = text.replace(dialect.quotechar, 2 * dialect.quotechar)
        return dialect.quotechar + text + dialect.quotechar if is_quoted else text

    def writerow(self, row: Any, /) -> Any:
        if not is_iterable(row):
            raise Error(f"iterable expected, not {type(row).__name__}")
        fields, value = [], None
        for value in row:
            fields.append(self._field(value))
        if fields == [""]:
            if not self._may_quote(value):
                raise Error("single empty field record must be quoted")
            fields = [2 * self.dialect.quotechar]
        return self._write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Any, /) -> None:
        for row in rows:
            self.writerow(row)
