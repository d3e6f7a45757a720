"""Writes `opmodels/models/_cpython_modules.py` from the CPython 3.13 that runs it. Run it after adding a model."""

import importlib
import re
import sys
import textwrap
import types
import warnings
from pathlib import Path

MODELS = Path(__file__).resolve().parents[1] / "opmodels/models"
TABLE = MODELS / "_cpython_modules.py"

SHELLS = (
    "_ast _bz2 _curses _imp _locale _lsprof _lzma _multibytecodec _opcode _posixsubprocess _signal _socket _sqlite3 "
    "_ssl _symtable _tokenize _tracemalloc faulthandler fcntl grp marshal mmap posix pwd pyexpat readline resource "
    "select signal ssl syslog termios"
).split()
"""Modules that have no model, and are in C or do little but call C. No model makes an instance of their classes."""
WITH_CONSTANTS = (
    "_ast _locale _lzma _opcode _signal _socket _ssl _symtable errno fcntl inspect mmap os posix resource select "
    "socket time zlib"
)
VARYING = re.compile(
    r"O_(DIRECT|DIRECTORY|LARGEFILE|NOFOLLOW|TMPFILE)|MAP_32BIT|SOMAXCONN|OP_ALL|.*(VERSION|SIZE|ITY)\w*"
)
"""Constants that differ between processors or builds."""

HEADER = '''"""The names in CPython's own modules. `scripts/module_names.py` writes this file.

A word is `name:kind`. The kind is `f`unction, `m`odule, `d`ata, `i`nt and its value, `c`lass or `e`xception and any
bases, or `a`lias of an exception. It is a capital if `import *` takes the name.
"""

# fmt: off
'''


def modelled() -> list[str]:
    files = (path.relative_to(MODELS).with_suffix("") for path in MODELS.rglob("*.py"))
    names = {".".join(path.parts).removesuffix(".__init__") for path in files}
    public = {
        name for name in names if not re.search(r"(^|\.)_", name) and name.split(".")[0] in sys.stdlib_module_names
    }
    return sorted(public - {"builtins"} | {"__future__", "_collections_abc", "_csv", "_thread"})


def kind_of(module: str, name: str, value: object) -> str:
    if isinstance(value, type) and issubclass(value, BaseException) and module in SHELLS:
        is_alias = value.__name__ != name and (
            value.__module__ == "builtins" or value.__name__ in dir(sys.modules[module])
        )
        return "a" + value.__name__ if is_alias else "e" + ",".join(base.__name__ for base in value.__bases__)
    if type(value) is int and module in WITH_CONSTANTS.split():
        return f"i{int(value)}" if name[0].isupper() and not VARYING.fullmatch(name) else "d"
    if isinstance(value, types.ModuleType):
        return "m"
    if type(value) is type and module in SHELLS:
        return "c" + ",".join(base.__name__ for base in value.__bases__)
    return "c" if isinstance(value, type) else "f" if callable(value) else "d"


def words(name: str) -> list[str]:
    module = importlib.import_module(name)
    members = {each: getattr(module, each) for each in {*dir(module), *getattr(module, "__all__", ())}}
    exported = getattr(module, "__all__", [each for each in members if each[0] != "_"])
    kinds = {each: kind_of(name, each, value) for each, value in sorted(members.items())}
    for each, value in members.items():
        if name in SHELLS and type(value) is type and value.__name__ == each:
            inner = {
                member: kind for member, kind in vars(value).items() if member not in vars(object) or member == "__eq__"
            }
            kinds |= {f"{each}.{member}": "f" if callable(inner[member]) else "d" for member in sorted(inner)}
    kinds = {
        each: kind for each, kind in kinds.items() if not each.endswith((".__module__", ".__dict__", ".__weakref__"))
    }
    common = ("__name__", "__doc__", "__package__", "__cached__")
    return [
        f"{each}:{kind[0].upper() + kind[1:] if each in exported else kind}"
        for each, kind in kinds.items()
        if each not in common
    ]


def table() -> str:
    text = HEADER + "SHELLS = (\n" + quoted(SHELLS, 4) + ")\n"
    for name in sorted({*modelled(), *SHELLS}):
        text += f"\n\ndef of_{name.replace('.', '_')}() -> str:\n    return (\n{quoted(words(name), 8)}    )\n"
    return text


def quoted(listed: list[str], indent: int) -> str:
    lines = textwrap.wrap(" ".join(listed), 116 - indent, break_long_words=False, break_on_hyphens=False)
    return "".join(f'{" " * indent}" {line}{" " * (line is lines[-1])}"\n' for line in lines)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    TABLE.write_text(table(), encoding="utf-8")
