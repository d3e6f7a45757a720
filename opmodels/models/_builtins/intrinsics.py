"""The builtins that talk to the outside, and the verifier's intrinsics, which need no import."""

from typing import Any, NoReturn

from _prim import (
    MISSING,
    assume,
    exact,
    host,
    instance_dict,
    is_concrete,
    is_instance,
    load_model,
    note,
    type_of,
    unsupported,
)

from ...product._harness.draws import IS_LIVE, any_str, drawn
from .. import sys

__all__ = ["exit", "input", "print", "quit"]

_WANTS_OUTPUT: bool = host.is_live()


def undeclared(name: str) -> Any:
    """Return the intrinsic that an undefined name stands for, or `MISSING`."""
    if "nondet_" not in name and "__ESBMC_" not in name and "__VERIFIER_" not in name and "__loop_inv" not in name:
        return MISSING
    # Inside a class, a name that starts with two underscores has the class's name put before it.
    for prefix in ("__ESBMC_", "__VERIFIER_", "__loop_invariant"):
        if name.startswith("_") and prefix in name:
            name = name[name.index(prefix) :]
    intrinsic = instance_dict(load_model("esbmc")).get(name.removeprefix("__VERIFIER_"), MISSING)
    if intrinsic is MISSING and name.startswith(("__ESBMC_", "__VERIFIER_")):
        unsupported(f"the intrinsic {name}")
    return intrinsic


def write(stream: str, text: str) -> None:
    """Write to `stdout` or `stderr`, which take UTF-8. Text that depends on the input is assumed to be encodable."""
    if not is_concrete(text):
        return
    if not text.isascii():
        text = text.encode("utf-8", "strict" if stream == "stdout" else "backslashreplace").decode("utf-8")
    if _WANTS_OUTPUT:
        host.write(stream, text)


def print(*values: object, sep: Any = None, end: Any = None, file: Any = None, flush: object = False) -> None:
    if file is None:
        file = sys.stdout
        if file is None:
            return
    sep = " " if sep is None else _checked_text("sep", sep)
    end = "\n" if end is None else _checked_text("end", end)
    is_standard = file is sys.__stdout__
    is_first = True
    for value in values:
        if not is_first:
            write("stdout", sep) if is_standard else file.write(sep)
        is_first = False
        if not is_standard:
            file.write(str(value))
        elif type_of(value) is str:
            if not is_concrete(value):
                note("assumption", "standard output accepts any text")
            write("stdout", value)  # type: ignore[arg-type]
        else:
            write("stdout", exact(str(value)))
    write("stdout", end) if is_standard else file.write(end)
    if flush:
        file.flush()


def _checked_text(name: str, value: object) -> Any:
    if not is_instance(value, str):
        raise TypeError(f"{name} must be None or a string, not {type_of(value).__name__}")
    return exact(value)


def input(prompt: object = "", /) -> str:
    """Give any line within the bound on strings. The end of the input is not modelled."""
    if sys.stdin is not sys.__stdin__:
        print(prompt, end="")
        return _without_newline(sys.stdin.readline())
    print(prompt, end="")
    if IS_LIVE:
        return _without_newline(host.read_line())
    note("assumption", "input() always finds a line")
    line = any_str()
    for character in line:
        # A line holds no line feed, and decoding makes no surrogates but those that escape a byte.
        point = ord(character)
        assume((point != 10) & ((point < 0xD800) | (point > 0xDFFF) | ((point >= 0xDC80) & (point <= 0xDCFF))))
    return drawn("input()", line)


def _without_newline(line: str) -> str:
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def quit(code: object = None) -> NoReturn:
    raise SystemExit(code)
