"""Runs the built binary as a user would, in a folder of the test's own."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("VERIFY", str(ROOT / "target" / "release" / "verify"))


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.binary = BINARY
        self.environment = {**os.environ, "VERIFYPY_PYTHON": sys.executable}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    def start(self, *arguments, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([BINARY, *arguments], cwd=self.folder, env=self.environment, text=True, **streams)

    def run(self, *arguments, stdin=""):
        return subprocess.run(
            [BINARY, *arguments], cwd=self.folder, env=self.environment, input=stdin, capture_output=True, text=True
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--format", "json")
        report = json.loads(done.stdout)
        assert done.returncode == {"SUCCESSFUL": 0, "FAILED": 1, "UNKNOWN": 3, None: 2}[report.get("verdict")]
        return report

    def verify(self, source, *flags):
        return self.json(self.write("prog.py", source), *flags)

    def scan(self, source, *flags):
        """Scan one file, and give each function's result by name."""
        survey = self.json("scan", self.write("prog.py", source), "--timeout", "60", *flags)
        return {result["function"]: result for result in survey["results"]}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
