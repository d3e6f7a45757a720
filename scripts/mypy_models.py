"""A mypy plugin that reads the models of builtin classes as the engine does.

In `_builtins`, `class int:` adds methods to the engine's `int`. Left alone, mypy would see a second class that no
literal belongs to. It is shown `class _int(int):` instead, so `int` keeps its meaning and `self` is an `int`.
"""

import re
from pathlib import Path

from mypy.options import Options
from mypy.plugin import Plugin

BUILTINS = Path("opmodels/models/_builtins")
CLASSES = "object|type|int|bool|float|str|bytes|tuple|list|dict|set|frozenset|BaseException"
HEADER = re.compile(rf"^class ({CLASSES})(\[[^]]*\])?(?:\(.*\))?:.*$", re.MULTILINE)


def as_subclass(header: re.Match[str]) -> str:
    """Rewrite a class header on one line. The ignored errors are a final base, and a generic one left bare."""
    name, parameters = header[1], header[2] or ""
    arguments = parameters if name != "tuple" else parameters.replace("]", ", ...]")
    return f"class _{name}{parameters}({name}{arguments}):  # type: ignore[misc, type-arg]"


class ModelsPlugin(Plugin):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        folder = Path(options.cache_dir, "models")
        folder.mkdir(parents=True, exist_ok=True)
        shadows = list(options.shadow_file or [])
        for path in sorted(BUILTINS.glob("*.py")):
            text, count = HEADER.subn(as_subclass, path.read_text(encoding="utf-8"))
            if count:
                shadow = folder / path.name
                shadow.write_text(text, encoding="utf-8")
                shadows.append([str(path), str(shadow)])
        options.shadow_file = shadows


def plugin(version: str) -> type[Plugin]:
    return ModelsPlugin
