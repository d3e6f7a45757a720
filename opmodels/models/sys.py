"""The `sys` module of CPython 3.13.0 on 64-bit Linux."""

from typing import Any, NoReturn

from _prim import (
    blocked,
    current_exception,
    exact,
    globals_of_caller,
    host,
    is_concrete,
    is_instance,
    note,
    recursion_limit,
    set_attribute,
    to_index,
    type_of,
    unsupported,
)

from ..product import _import
from ..product._import import paths, specs, standard
from ..product._import.placeholders import unknown_value
from ..product._world import files, is_installed_import, process, unless_handled
from . import _frames, _streams
from ._builtins import intrinsics
from ._builtins.support import attribute, type_name
from ._lazy import left_out
from ._text.numbers import digit_limit


class _Record(tuple[Any, ...]):
    """A tuple whose items have names too."""

    __slots__ = ()
    _fields: tuple[str, ...] = ()

    def __repr__(self) -> str:
        listed = ", ".join([f"{name}={value!r}" for name, value in zip(self._fields, self)])
        return f"sys.{type_name(self)}({listed})"


def _record(name: str, /, **fields: Any) -> Any:
    members = {field: _item(index) for index, field in enumerate(fields)}
    return type(name, (_Record,), {"__module__": "sys", "__slots__": (), "_fields": tuple(fields), **members})(
        fields.values()
    )


def _item(index: int) -> Any:
    return attribute(lambda record: record[index])


_RECORDS: dict[str, dict[str, Any]] = {
    "version_info": {"major": 3, "minor": 13, "micro": 0, "releaselevel": "final", "serial": 0},
    "float_info": {
        "max": 1.7976931348623157e308,
        "max_exp": 1024,
        "max_10_exp": 308,
        "min": 2.2250738585072014e-308,
        "min_exp": -1021,
        "min_10_exp": -307,
        "dig": 15,
        "mant_dig": 53,
        "epsilon": 2.220446049250313e-16,
        "radix": 2,
        "rounds": 1,
    },
    "int_info": {
        "bits_per_digit": 30,
        "sizeof_digit": 4,
        "default_max_str_digits": 4300,
        "str_digits_check_threshold": 640,
    },
    "hash_info": {
        "width": 64,
        "modulus": 2305843009213693951,
        "inf": 314159,
        "nan": 0,
        "imag": 1000003,
        "algorithm": "siphash13",
        "hash_bits": 64,
        "seed_bits": 128,
        "cutoff": 0,
    },
}
_FLAGS = (
    "debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment verbose "
    "bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path"
)
_made_records: dict[str, Any] = {}
_OF_THE_PROCESS = ("argv", "orig_argv", "executable", "prefix", "exec_prefix", "base_prefix", "base_exec_prefix")

if host.is_live():
    # Elsewhere the command line is an input.
    argv = [host.file(), *host.arguments()]

maxsize = 0x7FFF_FFFF_FFFF_FFFF
maxunicode = 0x10FFFF
hexversion = 0x030D00F0
byteorder = "little"
platform = "linux"
float_repr_style = "short"
warnoptions: list[str] = []
abiflags = ""
api_version = 1013
platlibdir = "lib"


def __getattr__(name: str) -> Any:
    if name == "modules":
        return _import.modules
    if name == "path":
        return paths.whole()
    if name in _RECORDS:
        if name not in _made_records:
            _made_records[name] = _record(name, **_RECORDS[name])
        return _made_records[name]
    if name == "flags":
        note("assumption", "CPython is started with no options")
        return _made_records.setdefault(name, _flags())
    if name == "version":
        note("assumption", "nothing depends on how the interpreter was built, as sys.version tells")
        return "3.13.0 (main, Oct  7 2024, 00:00:00) [GCC]"
    if name == "meta_path":
        return specs.meta_path()
    if name == "stdlib_module_names":
        return standard.names()
    if name == "builtin_module_names" and paths.library()["built_in"]:
        return tuple(paths.library()["built_in"])
    if name == "argv" and not is_installed_import():
        return process.command_line()
    if name in _OF_THE_PROCESS:
        return unknown_value(f"reading sys.{name}", True)
    return left_out("sys", name)


def _flags() -> Any:
    fields: dict[str, Any] = dict.fromkeys(_FLAGS.split(), 0)
    fields.update(hash_randomization=1, dev_mode=False, safe_path=False, int_max_str_digits=4300)
    made = _record("flags", **fields)
    set_attribute(type(made), "utf8_mode", attribute(_utf8_mode))
    return made


def _utf8_mode(flags: object) -> int:
    note("assumption", "the locale is neither C nor POSIX, in which CPython turns to its UTF-8 mode")
    return 0


if host.is_live():
    flags = _flags()


class _Implementation:
    name = "cpython"
    cache_tag = "cpython-313"
    hexversion = hexversion

    def __getattr__(self, name: str) -> Any:
        if name == "_multiarch" or name[:2] == "__":
            unsupported(f"sys.implementation.{name}")
        if name != "version":
            raise AttributeError(f"'types.SimpleNamespace' object has no attribute '{name}'")
        return __getattr__("version_info")


implementation = _Implementation()


class _Output:
    encoding = "utf-8"
    closed = False

    def __init__(self, stream: str) -> None:
        self._stream = stream
        self.name = "<" + stream + ">"

    def write(self, text: Any, /) -> int:
        if not is_instance(text, str):
            raise TypeError(f"write() argument must be str, not {type_name(text)}")
        if self._stream == "stdout" and not is_concrete(text) and any(["\ud800" <= it <= "\udfff" for it in text]):
            text.encode("utf-8")
        intrinsics.write(self._stream, text)
        return len(text)

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        """Output is never held back."""

    def isatty(self) -> Any:
        return process.is_terminal(self._stream)

    def fileno(self) -> int:
        return 1 if self._stream == "stdout" else 2

    def __getattr__(self, name: str) -> NoReturn:
        unsupported(f"sys.{self._stream}.{name}")


class _Input:
    """What it holds is drawn at the first read."""

    name = "<stdin>"
    _text: Any = None

    def isatty(self) -> Any:
        return process.is_terminal("stdin")

    def fileno(self) -> int:
        return 0

    def _stream(self) -> Any:
        if self._text is None:
            data = _streams.stream_on(files.standard_input(), self.name, "rb")
            self._text = _streams.TextIOWrapper(data, None, None, "\n")
        return self._text

    def __getattr__(self, name: str) -> Any:
        if name not in ("buffer", "close", "closed", "read", "readable", "readline", "readlines"):
            blocked(f"sys.stdin.{name}")
        return getattr(self._stream(), name)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return next(self._stream())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


stdout = __stdout__ = _Output("stdout")
stderr = __stderr__ = _Output("stderr")
stdin = __stdin__ = _Input()


def exit(status: Any = None, /) -> NoReturn:
    if status is None:
        raise SystemExit
    if process.has_command_line() and globals_of_caller().get("__name__") == "argparse" and status == 2:
        raise unless_handled(SystemExit(status), "argparse accepts the command line")
    raise SystemExit(*status) if is_instance(status, tuple) else SystemExit(status)


def exception() -> BaseException | None:
    return current_exception()


def exc_info() -> tuple[Any, Any, Any]:
    handled = current_exception()
    return (None, None, None) if handled is None else (type_of(handled), handled, handled.__traceback__)


def _getframe(depth: Any = 0, /) -> Any:
    return _frames.at_depth(max(to_index(depth), 0))


def _getframemodulename(depth: Any = 0) -> Any:
    return _getframe(depth).f_globals.get("__name__")


def audit(event: str, /, *arguments: object) -> None:
    """No hook can have been added."""


def gettrace() -> None:
    return None


getprofile = gettrace


def is_finalizing() -> bool:
    return False


def getfilesystemencodeerrors() -> str:
    return "surrogateescape"


def getrecursionlimit() -> int:
    return recursion_limit()


def setrecursionlimit(limit: Any, /) -> None:
    depth = to_index(limit)
    if not -(1 << 31) <= depth < 1 << 31:
        raise OverflowError("Python int too large to convert to C int")
    if depth < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    recursion_limit(depth)


def intern(text: Any, /) -> Any:
    if not is_instance(text, str):
        raise TypeError(f"intern() argument must be str, not {type_name(text)}")
    if type_of(text) is not str:
        raise TypeError(f"can't intern subclass of string: {type_name(text)}")
    return exact(text)


def getdefaultencoding() -> str:
    return "utf-8"


def getfilesystemencoding() -> str:
    return "utf-8"


def get_int_max_str_digits() -> int:
    return digit_limit[0]


def set_int_max_str_digits(maxdigits: Any) -> None:
    digits = to_index(maxdigits)
    if digits != 0 and digits < 640:
        raise ValueError("maxdigits must be 0 or larger than 640")
    digit_limit[0] = digits
