"""Finds and runs the `verify` command."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

SCHEMA = 1
# SUCCESSFUL, FAILED and UNKNOWN. Any other status comes with a diagnostic.
_VERDICT_STATUSES = (0, 1, 3)


class VerifyError(Exception):
    """`verify` gave no verdict: a flag is wrong, a file cannot be read or parsed, or the command is missing."""


def find() -> str:
    """Return `VERIFYPY_BINARY`, or the command installed with this package, or the one on the search path."""
    if chosen := os.environ.get("VERIFYPY_BINARY"):
        return chosen
    home = Path(__file__).resolve().parent.parent
    # `pip install --target` puts the scripts beside the package, and a checkout has them under `target`.
    folders = [sysconfig.get_path("scripts"), home / "bin", home.parent / "target" / "release"]
    if Path(site.getusersitepackages()).resolve() == home:
        folders.insert(0, sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")))
    found = shutil.which("verify", path=os.pathsep.join(map(str, folders))) or shutil.which("verify")
    if found is None:
        raise VerifyError("the `verify` command was not found; install the verifypy wheel or set VERIFYPY_BINARY")
    return found


def flags(options: Mapping[str, object]) -> list[str]:
    """Spell keyword arguments as flags. A list repeats its flag, and `False` or `None` leaves it out."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif isinstance(value, Mapping):
            words += [f"{flag}={key}:{item}" for key, item in value.items()]
        elif isinstance(value, list | tuple):
            words += [f"{flag}={item}" for item in value]
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return words


def run(arguments: Sequence[str], folder: str | None = None) -> str:
    environment = dict(os.environ)
    if sys.prefix != sys.base_prefix:
        # Imports should resolve in this interpreter's environment, whether or not it was activated.
        environment["VIRTUAL_ENV"] = sys.prefix
    if sys.version_info[:2] == (3, 13) and sys.implementation.name == "cpython" and sys.executable:
        environment.setdefault("VERIFYPY_PYTHON", sys.executable)
    try:
        done = subprocess.run(
            [find(), *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise VerifyError(f"could not run `verify`: {error}") from error
    if done.returncode not in _VERDICT_STATUSES:
        raise VerifyError(done.stderr.strip() or done.stdout.strip() or f"`verify` ended with status {done.returncode}")
    return done.stdout


def read(output: str) -> dict[str, Any]:
    try:
        report: dict[str, Any] = json.loads(output)
    except ValueError as error:
        raise VerifyError(f"`verify` printed no JSON report: {error}") from error
    if report.get("schema") != SCHEMA:
        raise VerifyError(f"`verify` printed schema {report.get('schema')}, but this package reads schema {SCHEMA}")
    return report


def merge(reports: Sequence[Mapping[str, Any]], format: str, folder: str) -> str:
    """Combine JSON reports, and write them in a format. Their file names are relative to `folder`."""
    with tempfile.TemporaryDirectory(prefix="verifypy-") as scratch:
        paths = [Path(scratch, f"{index}.json") for index in range(len(reports))]
        for path, report in zip(paths, reports, strict=True):
            path.write_text(json.dumps(report), encoding="utf-8")
        return run(["merge", f"--format={format}", *map(str, paths)], folder)
