"""Runs `verify` for the tests."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
VERIFY = Path(os.environ.get("VERIFY", ROOT / "target/release/verify"))
GENERATED_FLAGS = ("--function", "check", "--int-bits", "4", "--unwind", "12")


def verify(*arguments: object, **variables: str) -> subprocess.CompletedProcess[str]:
    command = [str(VERIFY), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def crosscheck(program: Path, *flags: object, **variables: str) -> tuple[int, Any]:
    """Give the exit status and the JSON report."""
    result = verify("crosscheck", program, *flags, "--format", "json", **variables)
    return result.returncode, json.loads(result.stdout)
