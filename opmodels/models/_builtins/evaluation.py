"""The builtins that compile text or look at the caller's names."""

from typing import Any

from _prim import (
    MISSING,
    compile_text,
    exact,
    frame_info,
    get_slot,
    globals_of_caller,
    is_concrete,
    is_instance,
    lookup,
    may_be_handled,
    new_object,
    set_slot,
    type_of,
    unsupported,
)

from ...product._import import absolute_name, import_from, import_name, is_placeholder
from ...product._import.placeholders import placeholder
from .code_objects import code
from .support import type_name

__all__ = ["__import__", "compile", "eval", "exec", "globals", "locals"]


def globals() -> dict[str, Any]:
    return globals_of_caller()


def locals() -> dict[str, Any]:
    unsupported("locals() called by another name")


def eval(source: Any, /, globals: Any = None, locals: Any = None) -> Any:
    return _run("eval", MISSING, source, globals, locals)


def exec(source: Any, /, globals: Any = None, locals: Any = None, *, closure: Any = None) -> None:
    _run("exec", MISSING, source, globals, locals, closure=closure)


def call_with_locals(callee: Any, names: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """Make a call that may need the caller's locals. The compiler sends here those that it sees by name."""
    if callee is eval and arguments:
        return _run("eval", names, *arguments, **keywords)
    if callee is exec and arguments:
        _run("exec", names, *arguments, **keywords)
        return None
    if callee is locals or callee is vars:
        return names
    if callee is dir:
        return sorted(names.keys())
    return callee(*arguments, **keywords)


def _run(mode: str, names: Any, source: Any, /, globals: Any = None, locals: Any = None, *, closure: Any = None) -> Any:
    if closure is not None:
        unsupported("exec() with a closure")
    if locals is not None and lookup(type_of(locals), "__getitem__") is MISSING:
        raise TypeError("locals must be a mapping")
    if globals is None:
        globals = globals_of_caller()
        if locals is None and names is MISSING:
            caller = frame_info(0)
            if caller is None or not caller[4] or caller[0] == "<string>":
                unsupported(f"{mode}() called by another name")
            names = globals
    else:
        _prepare_globals(globals)
        names = globals
    if type_of(source) is code:
        if get_slot(source, "source") is MISSING:
            unsupported(f"{mode}() of a function's code")
        source, mode = get_slot(source, "source")
    return compile_text(_text(source, mode), mode, globals)(names if locals is None else locals)


def _prepare_globals(globals: Any) -> None:
    if not is_instance(globals, dict):
        raise TypeError(f"globals must be a dict, not {type_name(globals)}")
    if type_of(globals) is not dict:
        unsupported("a subclass of dict as globals")
    if "__builtins__" not in globals:
        globals["__builtins__"] = placeholder("__builtins__", "is not modelled")
    elif not is_placeholder(globals["__builtins__"]):
        unsupported("globals with builtins of their own")


def _text(source: Any, function: str) -> str:
    if not is_instance(source, str):
        if not is_instance(source, (bytes, bytearray)):
            raise TypeError(f"{function}() arg 1 must be a string, bytes or code object")
        if b"coding" in source:
            unsupported(f"{function}() of bytes that declare an encoding")
        source = source.decode().removeprefix("\ufeff")
    text: str = exact(source)
    if not is_concrete(text):
        unsupported(f"{function}() of text that depends on the input")
    return text


def compile(
    source: Any, filename: Any, mode: Any, flags: Any = 0, dont_inherit: Any = False, optimize: Any = -1
) -> Any:
    if not is_instance(mode, str):
        raise TypeError(f"compile() argument 'mode' must be str, not {type_name(mode)}")
    if flags != 0 or optimize > 0 or mode == "single" or not is_instance(filename, str):
        unsupported("compile() with flags, optimisation, a path object or the mode 'single'")
    if mode != "eval" and mode != "exec":
        raise ValueError("compile() mode must be 'exec', 'eval' or 'single'")
    text = _text(source, "compile")
    compile_text(text, mode, {})
    compiled = new_object(code)
    compiled._attributes = {"co_name": "<module>", "co_qualname": "<module>", "co_filename": filename}
    set_slot(compiled, "source", (text, mode))
    return compiled


def __import__(name: Any, globals: Any = None, locals: Any = None, fromlist: Any = (), level: Any = 0) -> Any:
    if not is_instance(name, str):
        raise TypeError("module name must be a string")
    if not is_concrete(name):
        unsupported("importing a module whose name depends on the input")
    if level < 0:
        raise ValueError("level must be >= 0")
    if level > 0:
        if not fromlist or globals is None:
            unsupported("a relative __import__() without globals and a fromlist")
        name = absolute_name(name, level, globals.get("__package__") or "")
    if not name:
        raise ValueError("Empty module name")
    return import_from(name, fromlist, may_be_handled()) if fromlist else import_name(name, may_be_handled())
