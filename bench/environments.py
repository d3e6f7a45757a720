"""Installs a list of pinned packages in a virtual environment of its own, under `.deps`."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from bench.checkers import ROOT


@dataclass(frozen=True)
class Package:
    pin: str
    module: str
    remark: str
    """The rest of its comment."""


def packages(listing: Path) -> list[Package]:
    """Read the lines of a list that name a module in their comment. The others are dependencies."""
    lines = [line.partition("#") for line in listing.read_text(encoding="utf-8").splitlines()]
    named = [(pin.strip(), comment.split()) for pin, _, comment in lines if pin.strip() and comment]
    return [Package(pin, words[0], " ".join(words[1:])) for pin, words in named]


def environment(listing: Path) -> Path:
    """Give the interpreter of the environment, which is made again whenever the list changes."""
    folder, pins = ROOT / ".deps" / listing.stem, listing.read_text(encoding="utf-8")
    python, stamp = folder / "bin" / "python", folder / "installed.txt"
    if not stamp.is_file() or stamp.read_text(encoding="utf-8") != pins:
        print(f"bench: installing {listing.name}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", folder], check=True)
        install = ["install", "--quiet", "--disable-pip-version-check", "--no-compile", "--no-deps", "-r", str(listing)]
        subprocess.run([sys.executable, "-m", "pip", "--python", str(python), *install], check=True)
        stamp.write_text(pins, encoding="utf-8")
    return python
