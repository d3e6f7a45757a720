"""Context managers.

The ready-made ones do not derive from `AbstractContextManager`, which would be slow to load. Having its methods
makes them count as subclasses anyway.
"""

from typing import Any

from ._lazy import find, names

_PARTS: dict[str, tuple[str, ...]] = {
    "_contextlib.generators": ("contextmanager", "asynccontextmanager", "ContextDecorator", "AsyncContextDecorator"),
    "_contextlib.simple": (
        "suppress",
        "nullcontext",
        "closing",
        "aclosing",
        "redirect_stdout",
        "redirect_stderr",
        "chdir",
    ),
    "_contextlib.stacks": ("ExitStack", "AsyncExitStack"),
    "_contextlib.bases": ("AbstractContextManager", "AbstractAsyncContextManager"),
}


def __getattr__(name: str) -> Any:
    if name in ("_GeneratorContextManager", "_AsyncGeneratorContextManager"):
        return find("contextlib", {"_contextlib.generators": (name,)}, name)
    return names(_PARTS) if name == "__all__" else find("contextlib", _PARTS, name)
