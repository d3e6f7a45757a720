"""Talks to `verify probe`, which runs programs concretely and symbolically in one long-lived process."""

import json
import select
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .behaviour import Behaviour, decode
from .domains import Scalar
from .oracle import RUNTIME

# The engine keeps to its own deadlines. This only ends a process that has hung.
PATIENCE_SECONDS = 120


class Crash(Exception):
    """The engine panicked, died or hung."""


class Engine:
    def __init__(self, verify: Path, seconds: float, search: bool = False) -> None:
        self.verify = verify
        self.seconds = seconds
        self.search = search
        self.folder = tempfile.TemporaryDirectory(prefix="differential-")
        self.file = Path(self.folder.name, "case.py")
        self.errors = Path(self.folder.name, "stderr")
        self.process: subprocess.Popen[str] | None = None

    def run(self, program: str, samples: list[list[Scalar]]) -> Any:
        """Run a program concretely on each sample."""
        return self.ask(program, samples, concrete=True, symbolic=False, solve=0)["concrete"]

    def evaluate(self, program: str, samples: list[list[Scalar]], solve: int) -> Any:
        """Evaluate a program's equation on each sample, and check the encodings on the first `solve` of them."""
        return self.ask(program, samples, concrete=False, symbolic=bool(samples), solve=solve)

    def follow(self, program: str, samples: list[list[Scalar]], paths: int) -> Any:
        """Follow the first `paths` samples through runs that keep to one path, most of them steered by the others."""
        return self.ask(program, samples, concrete=False, symbolic=False, solve=0, paths=paths)["paths"]

    def ask(
        self, program: str, samples: list[list[Scalar]], concrete: bool, symbolic: bool, solve: int, paths: int = 0
    ) -> Any:
        self.file.write_text(program, encoding="utf-8")
        request = {
            "samples": [[to_json(scalar) for scalar in sample] for sample in samples],
            "concrete": concrete,
            "symbolic": symbolic,
            "solve": solve,
            "paths": paths,
            "search": self.search,
            "seconds": self.seconds,
        }
        process = self.process = self.process or self.start()
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(request) + "\n")
        process.stdin.flush()
        if select.select([process.stdout], [], [], PATIENCE_SECONDS)[0] and (line := process.stdout.readline()):
            return json.loads(line)
        hung = process.poll() is None and not self.errors.stat().st_size
        self.stop()
        raise Crash("no answer" if hung else " ".join(self.errors.read_text(errors="replace").split())[:400])

    def start(self) -> subprocess.Popen[str]:
        with self.errors.open("w") as errors:
            command = [str(self.verify), "probe", str(self.file), "--models", str(RUNTIME), "--timeout", "600m"]
            pipe = subprocess.PIPE
            return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, encoding="utf-8")

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


def to_json(scalar: Scalar) -> Any:
    """Write a bool as itself, an int as hexadecimal text, and a float as the number that its bits spell."""
    if isinstance(scalar, float):
        return struct.unpack("Q", struct.pack("d", scalar))[0]
    return scalar if isinstance(scalar, bool) else f"{scalar:x}"


def from_json(value: Any) -> Scalar:
    if isinstance(value, str):
        return int(value, 16)
    return value if isinstance(value, bool) else float(struct.unpack("d", struct.pack("Q", value))[0])


def behaviour_of(run: dict[str, Any]) -> Behaviour:
    return decode([from_json(value) for value in run["observed"]], run["end"])
