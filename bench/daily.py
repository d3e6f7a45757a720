"""The daily loop: a scan that is repeated, and the language server."""

import ast
import json
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from bench import programs
from bench.checkers import ROOT
from bench.environments import environment, packages
from bench.measure import run

LIST = ROOT / "bench" / "rescanned-packages.txt"
LIMIT = 3600
NEIGHBOURS = 20
BUG = "\n\ndef share(cents: int, people: int) -> int:\n    return cents // people\n"


@dataclass(frozen=True)
class Scan:
    cpu: float
    functions: int
    fresh: int
    """The functions that were verified, not taken from the cache."""


def installed_packages() -> list[Path]:
    (site,) = environment(LIST).parent.parent.glob("lib/*/site-packages")
    return [site / package.module for package in packages(LIST)]


def scans(verify: Path, package: Path, scratch: Path) -> tuple[Scan, Scan, Scan]:
    """Scan a copy of a package with no cache yet, then unchanged, then with one body edited."""
    project = scratch / f"project-{package.name}"
    copy = shutil.copytree(package, project / package.name)

    def scan() -> Scan:
        done = run([verify, "scan", "--format", "json", "-o", "report.json"], LIMIT, project)
        stats = [result["stats"] for result in json.loads((project / "report.json").read_text("utf-8"))["results"]]
        return Scan(done.cpu, len(stats), sum(each["seconds"] > 0 and not each.get("is_cached") for each in stats))

    first, second = scan(), min((scan() for _ in range(3)), key=lambda each: each.cpu)
    edit_a_body(max(copy.rglob("*.py"), key=lambda file: file.stat().st_size))
    return first, second, scan()


def edit_a_body(file: Path) -> None:
    """Add a statement to the middle function of a module, which moves every line below it."""
    lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
    functions = [node for node in ast.parse("".join(lines)).body if isinstance(node, ast.FunctionDef)]
    last = functions[len(functions) // 2].body[-1]
    lines.insert(last.lineno - 1, " " * last.col_offset + "edited = True\n")
    file.write_text("".join(lines), encoding="utf-8")


def server_delays(verify: Path, scratch: Path, repeats: int) -> tuple[float, float]:
    """The least seconds until a bug is reported: from the server's start, and from the edit that makes another."""
    delays = [serve_once(verify, scratch) for _ in range(repeats)]
    return min(cold for cold, _ in delays), min(warm for _, warm in delays)


def serve_once(verify: Path, scratch: Path) -> tuple[float, float]:
    text, uri = programs.small_functions(NEIGHBOURS) + BUG, (scratch / "unsaved.py").as_uri()
    started = time.perf_counter()
    with subprocess.Popen([verify, "server"], cwd=scratch, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, "initialize", {"capabilities": {}}, id=1)
        send(server.stdin, "initialized", {})
        document = {"uri": uri, "languageId": "python", "version": 1, "text": text}
        send(server.stdin, "textDocument/didOpen", {"textDocument": document})
        await_diagnostic(server.stdout, "division-by-zero")
        edited = time.perf_counter()
        change = {"text": text.replace("cents // people", "[cents][people]")}
        send(
            server.stdin,
            "textDocument/didChange",
            {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [change]},
        )
        await_diagnostic(server.stdout, "index-error")
        ended = time.perf_counter()
        server.communicate()
    return edited - started, ended - edited


def send(stream: IO[bytes], method: str, parameters: dict[str, Any], **rest: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **rest}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def await_diagnostic(stream: IO[bytes], code: str) -> None:
    while True:
        length = int(stream.readline().split(b":")[1])
        message = json.loads(stream.read(len(b"\r\n") + length))
        if any(each["code"] == code for each in message.get("params", {}).get("diagnostics", [])):
            return
