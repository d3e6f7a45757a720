"""The wheel from `make wheel`, in a new virtual environment outside the checkout."""

import os
import re
import subprocess
import sys

import pytest

from .conftest import PROOFS, ROOT, write

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def wheel():
    wheels = sorted((ROOT / "dist").glob("verifypy-*.whl"))
    if not wheels:
        pytest.skip("there is no wheel; run `make wheel`")
    return wheels[-1]


@pytest.fixture(scope="module")
def prefix(wheel, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", wheel, f"pytest=={pytest.__version__}"], check=True)
    return prefix


def run(prefix, command, *arguments, **variables):
    environment = {"PATH": os.defpath, **variables}
    return subprocess.run([prefix / "bin" / command, *arguments], env=environment, capture_output=True, text=True)


def test_auditwheel_finds_it_fit_for_glibc_2_28(wheel):
    said = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", wheel], text=True)
    needed = re.search(r'consistent with the following platform tag: "manylinux_2_(\d+)_', " ".join(said.split()))
    assert "manylinux_2_28" in wheel.name and needed and int(needed[1]) <= 28


def test_the_command_the_api_and_pytest_each_find_a_bug(prefix, shop):
    assert run(prefix, "verify", "shop.py", "--function", "share").returncode == 1
    program = "import shop, verifypy; print(verifypy.verify(shop.share).violations[0].exception)"
    assert run(prefix, "python", "-c", program).stdout == "ZeroDivisionError\n"
    write(shop / "test_shop.py", PROOFS)
    assert "2 failed, 2 passed" in run(prefix, "pytest").stdout


def test_both_solvers_come_from_the_wheel(prefix, shop):
    write(shop / "order.py", "def check(a: int, b: int) -> None:\n    assert (a + b) // 2 <= max(a, b)\n")
    assert run(prefix, "verify", "order.py", "-f", "check", "--bitwuzla").returncode == 0
    # The dynamic loader lists the files that it opens.
    done = run(prefix, "verify", "order.py", "-f", "check", "--z3", LD_DEBUG="files")
    assert done.returncode == 0
    assert f"{prefix}/bin/../lib/verifypy/libz3.so" in done.stderr


def test_licences_types_and_completions_are_installed(prefix):
    licences = {path.name for path in (prefix / "share" / "licenses" / "verifypy").iterdir()}
    assert licences >= {"bitwuzla", "cadical", "gmp", "rust-crates", "unicode", "verifypy", "z3"}
    assert "VERIFYPY_GMP" in (prefix / "share" / "licenses" / "verifypy" / "README").read_text()
    assert list(prefix.glob("lib/*/site-packages/verifypy/py.typed"))
    assert "--unwind" in (prefix / "share" / "bash-completion" / "completions" / "verify").read_text()
