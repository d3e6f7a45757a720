"""The builtins that compile text or look at the caller's names."""

from typing import Any

from _prim import (
    MISSING,
    builtin_names,
    compile_text,
    exact,
    frame_info,
    get_slot,
    globals_of_caller,
    instance_dict,
    is_concrete,
    is_instance,
    load_builtin,
    load_model,
    lookup,
    may_be_handled,
    names_of_caller,
    new_object,
    set_slot,
    type_of,
    unknown_text,
    unsupported,
)

from ...product._import import absolute_name, import_from, import_name, is_placeholder
from ...product._import.placeholders import placeholder, unknown_value
from .code_objects import code
from .support import type_name, warning_watchers
from .syntax_warnings import may_warn

__all__ = ["__import__", "compile", "eval", "exec", "globals", "locals"]

_READERS_OF_LOCALS = ("dir", "eval", "exec", "locals", "vars")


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
            is_module = caller is not None and caller[4] and caller[0] != "<string>"
            names = globals if is_module else _without_locals(mode, source)
    else:
        globals = get_slot(globals, "namespace of a model", globals) if is_instance(globals, dict) else globals
        _prepare_globals(globals)
        names = globals
    if type_of(source) is code:
        if get_slot(source, "source") is MISSING:
            unsupported(f"{mode}() of a function's code")
        source, mode = get_slot(source, "source")
    return _compile(_text(source, mode), "<string>", mode, globals)(names if locals is None else locals)


def _compile(text: str, filename: str, mode: str, globals: dict[str, Any]) -> Any:
    try:
        return compile_text(text, mode, globals)
    except SyntaxError as error:
        # What CPython quotes and marks depends on which of its passes finds the error.
        error.filename, error.text = filename, unknown_text("the source line of a SyntaxError")
        is_continued = "\\\n" in text or "\\\r" in text
        for name in ("offset", "end_lineno", "end_offset", *["lineno"] * is_continued):
            set_slot(error, name, unknown_value(f"the {name} of a SyntaxError"))
        raise


def _without_locals(mode: str, source: Any) -> dict[str, Any]:
    """Stand in for the locals of a caller that the compiler did not see, if the text cannot name any of them."""
    hidden = names_of_caller()
    text = _text(get_slot(source, "source", ("locals",))[0] if type_of(source) is code else source, mode)
    words = "".join([letter if letter.isalnum() or letter == "_" else " " for letter in text]).split()
    if hidden is None or any([word in hidden or word in _READERS_OF_LOCALS or not word.isascii() for word in words]):
        unsupported(f"{mode}() called by another name")
    return {}


def builtins_namespace() -> Any:
    """Give the `__dict__` of `builtins`, with the names that the module otherwise serves when asked."""
    namespace = instance_dict(load_model("builtins"))
    if "__debug__" not in namespace:
        for name in builtin_names():
            namespace.setdefault(name, load_builtin(name))
        namespace.update({"None": None, "True": True, "False": False, "__debug__": True})
    return namespace


def builtins_of_caller() -> Any:
    """Give a bare `__builtins__`, which is the module in the main script and its namespace elsewhere."""
    return load_model("builtins") if globals_of_caller().get("__name__") == "__main__" else builtins_namespace()


def _prepare_globals(globals: Any) -> None:
    if not is_instance(globals, dict):
        raise TypeError(f"globals must be a dict, not {type_name(globals)}")
    if type_of(globals) is not dict:
        unsupported("a subclass of dict as globals")
    if "__builtins__" not in globals:
        globals["__builtins__"] = placeholder("__builtins__", "is not modelled")
    elif not is_placeholder(own := globals["__builtins__"]) and not _is_standard(own):
        unsupported("globals with builtins of their own")


def _is_standard(builtins: Any) -> bool:
    return builtins is load_model("builtins") or builtins is instance_dict(load_model("builtins"))


def _text(source: Any, function: str) -> str:
    if not is_instance(source, str):
        if lookup(type_of(source), "__buffer__") is MISSING:
            raise TypeError(f"{function}() arg 1 must be a string, bytes or code object")
        source = bytes(source)
        if b"coding" in source:
            unsupported(f"{function}() of bytes that declare an encoding")
        source = _decoded(source)
    text: str = exact(source)
    if not is_concrete(text):
        unsupported(f"{function}() of text that depends on the input")
    for can_see in warning_watchers:
        if can_see(SyntaxWarning) and may_warn(text):
            unsupported(f"{function}() of text that may give a SyntaxWarning, while that is recorded or an error")
    return text


def _decoded(source: bytes) -> str:
    try:
        return source.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if b"#" in source:
            unsupported("compiling bytes that are not UTF-8 and may have a comment")
        complaint = f"(unicode error) {error}"
    raise SyntaxError(complaint)


def compile(
    source: Any,
    filename: Any,
    mode: Any,
    flags: Any = 0,
    dont_inherit: Any = False,
    optimize: Any = -1,
    *,
    _feature_version: Any = -1,
) -> Any:
    if not is_instance(mode, str):
        raise TypeError(f"compile() argument 'mode' must be str, not {type_name(mode)}")
    if flags != 0 or optimize > 0 or _feature_version >= 0 or not is_instance(filename, str):
        unsupported("compile() with flags, optimisation or a path object")
    if mode == "single":
        compile_text(_text(source, "compile"), "exec", {})
        unsupported("compile() with the mode 'single'")
    if mode != "eval" and mode != "exec":
        raise ValueError("compile() mode must be 'exec', 'eval' or 'single'")
    text = _text(source, "compile")
    _compile(text, filename, mode, {})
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
