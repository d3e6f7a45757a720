"""Builds the wheel with maturin, after installing the solvers and gathering the files that ship beside `verify`.

Run as a script, it only gathers them: with the argument `portable`, those for `scripts/build-wheel`.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# What goes under the installation's prefix. pyproject.toml names the folder above it.
PREFIX = ROOT / ".deps" / "wheel" / "data"

COMPLETIONS = {
    "bash": "share/bash-completion/completions/verify",
    "zsh": "share/zsh/site-functions/_verify",
    "fish": "share/fish/vendor_completions.d/verify.fish",
}

NOTICE = """\
Each file here holds the terms of a part of `verify`. Its tables of characters derive from Unicode's database.

GMP is under the GNU LGPL, version 3, and is linked statically. Its source is at https://gmplib.org, and the copy in use
is that of the crate gmp-mpfr-sys. To link a GMP of your own, run this in verifypy's source:

    VERIFYPY_GMP=/path/to/gmp/source pip install .
"""


def output_of(*command: str | Path) -> str:
    # pip isolates a build through PYTHONPATH, which would hide their own packages from the Python tools that we run.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=ROOT, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def write(name: str, text: str) -> None:
    (PREFIX / name).parent.mkdir(parents=True, exist_ok=True)
    (PREFIX / name).write_text(text, encoding="utf-8")


def linked_crates(metadata: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield the crates from registries that the binary depends on, apart from those that only build or test it."""
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    reached, waiting = set(), [metadata["resolve"]["root"]]
    while waiting:
        if (crate := waiting.pop()) not in reached:
            reached.add(crate)
            edges = nodes[crate]["deps"]
            waiting += [edge["pkg"] for edge in edges if any(use["kind"] is None for use in edge["dep_kinds"])]
    return (package for package in metadata["packages"] if package["id"] in reached and package["source"])


def licence_of(crate: dict[str, Any]) -> str:
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    notices = [
        file for file in files if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    heading = f"{crate['name']} {crate['version']}: {crate['license']}\n{crate['repository'] or ''}"
    return "\n\n".join([heading, *(file.read_text(encoding="utf-8", errors="replace") for file in notices)])


def z3_licence() -> str:
    """Z3's wheel carries no notice. Its terms are those of the MIT licence, as ours are."""
    ours = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return (
        "Z3\nCopyright (c) Microsoft Corporation\nAll rights reserved.\n\nMIT License\n\n"
        + ours[ours.index("Permission") :]
    )


def gather(is_portable: bool = False) -> None:
    kind, profile = ("portable", "dist") if is_portable else ("solvers", "release")
    solvers = ROOT / ".deps" / kind
    output_of(ROOT / "scripts" / "setup-solvers", *([kind] if is_portable else []))
    output_of("cargo", "build", "--profile", profile, "--locked")
    host = output_of("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"))
    shutil.rmtree(PREFIX, ignore_errors=True)
    shutil.copytree(solvers / "runtime", PREFIX / "lib" / "verifypy")
    shutil.copytree(solvers / "licenses", PREFIX / "share" / "licenses" / "verifypy")
    shutil.copy(ROOT / "LICENSE", PREFIX / "share" / "licenses" / "verifypy" / "verifypy")
    shutil.copy(ROOT / "symex/src/text/LICENSE-UNICODE", PREFIX / "share" / "licenses" / "verifypy" / "unicode")
    write("share/licenses/verifypy/README", NOTICE)
    write("share/licenses/verifypy/z3", z3_licence())
    write("share/licenses/verifypy/rust-crates", f"\n{'=' * 80}\n".join(map(licence_of, linked_crates(metadata))))
    for shell, name in COMPLETIONS.items():
        write(name, output_of(Path(metadata["target_directory"], profile, "verify"), "completions", shell))


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    import maturin  # type: ignore[import-untyped]

    gather()
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    import maturin

    PREFIX.mkdir(parents=True, exist_ok=True)
    return str(maturin.build_sdist(sdist_directory, config_settings))


if __name__ == "__main__":
    gather(sys.argv[1:] == ["portable"])
