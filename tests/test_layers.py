"""The crates and the modules of `src/` use only the layers below them."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["cli", "commands", "flags", "pool", "workers", "process", "progress", "output"]
"""From the top."""


def code_of(path):
    files = sorted(path.rglob("*.rs")) if path.is_dir() else [path.with_suffix(".rs")]
    return re.sub(r"//.*", "", "\n".join(file.read_text() for file in files))


def test_every_module_has_a_layer():
    assert {path.stem for path in (ROOT / "src").iterdir()} == {"lib", "main", *LAYERS}


@pytest.mark.parametrize("layer", LAYERS)
def test_no_import_runs_against_the_layers(layer):
    paths = re.findall(r"\bcrate::(\w+|\{[^;]*\})", code_of(ROOT / "src" / layer))
    used = {word for path in paths for word in re.findall(r"(?<!::)\b\w+", path)}
    assert used <= set(LAYERS[LAYERS.index(layer) :])


@pytest.mark.parametrize("crate", ["checker", "report"])
def test_only_the_binary_prints_exits_or_has_statics(crate):
    forbidden = r"\be?print(?:ln)?!|io::std(?:out|err|in)\b|\bexit\(|^\s*(?:pub )?static |thread_local!"
    assert re.findall(forbidden, code_of(ROOT / crate / "src"), re.MULTILINE) == []
