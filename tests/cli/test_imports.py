"""Imports: the user's packages, missing modules, models of the user's, and libraries verified from source."""

import subprocess
import sys

import pytest

PACKAGES = {
    "pkg/__init__.py": "from . import a\nfrom .sub import *",
    "pkg/a.py": "import pkg.b\nX = 1",
    "pkg/b.py": "from . import a\nY = 2",
    "pkg/sub/__init__.py": "__all__ = ['c']",
    "pkg/sub/c.py": "from ..a import X as Z",
    "space/part.py": "V = 3",
    "first.py": "from second import g\ndef f(): pass",
    "second.py": "from first import f\ndef g(): pass",
    "heapq.py": "MINE = True",
    "prog.py": """
        import heapq, sys, pkg, space.part, pkg.sub.c as c
        print(c.Z, space.part.V, pkg.b.Y, pkg.c is c, c.__name__, c.__package__, heapq.MINE)
        for name in ("nowhere", "pkg.a.deeper", "first"):
            try:
                exec("try: import " + name + "\\nexcept ImportError as error: print(type(error), error.name)")
            finally:
                print(name in sys.modules)
    """,
}


def test_packages_cycles_and_shadowing_behave_as_on_cpython(project):
    for name, text in PACKAGES.items():
        project.write(name, text)
    expected = subprocess.check_output([sys.executable, "-B", "prog.py"], cwd=project.folder, text=True)
    assert project.run("run", "prog.py").stdout == expected


def test_a_file_in_a_src_layout_is_imported_under_its_package(project):
    project.write("pyproject.toml", "")
    project.write("src/shop/__init__.py", "")
    project.write("src/shop/random.py", "LIMIT = 3")
    project.write(
        "src/shop/cart.py", "import random\nfrom .random import LIMIT\ndef f(): assert random.randint(0, 2) < LIMIT"
    )
    project.write("checks/use.py", "from shop.cart import f\nf()")
    assert project.json("src/shop/cart.py", "-f", "f")["verdict"] == "SUCCESSFUL"
    assert project.json("checks/use.py")["verdict"] == "SUCCESSFUL"


def test_a_missing_module_is_shown_with_its_chain(project):
    project.write("middle.py", "\n\nimport nowhere")
    report = project.verify("import middle")
    assert report["verdict"] == "UNKNOWN"
    assert [link["module"] for link in report["imports"][0]["chain"]] == ["middle", "nowhere"]


@pytest.mark.parametrize(
    "use",
    [
        "Thing()",
        "Thing is None",
        "type(Thing)",
        "'a'.startswith(Thing)",
        "[0][Thing]",
        "try: 1 // 0\n except Thing: pass",
    ],
)
def test_a_module_that_is_assumed_installed_is_harmless_until_used(project, use):
    source = f"from nowhere import Thing\ndef spare() -> list[Thing.Part] | None: pass\ndef used():\n {use}"
    spare, used = (project.verify(source, "-f", name) for name in ("spare", "used"))
    assert (spare["verdict"], used["verdict"]) == ("SUCCESSFUL", "UNKNOWN")
    assert "'nowhere' is installed" in spare["assumptions"][0]


def test_native_code_is_harmless_to_import(project):
    assert project.verify("import ctypes, mmap, zlib")["verdict"] == "SUCCESSFUL"
    assert project.verify("import mmap\nmmap.mmap(-1, 1)")["verdict"] == "UNKNOWN"


def test_a_model_of_the_users_is_listed(project):
    project.write("mine/sensor.py", "from verifypy import nondet_bool\ndef read(): return 5 if nondet_bool() else 0")
    report = project.verify("import sensor\nassert sensor.read() < 6", "--models", "mine")
    assert report["verdict"] == "SUCCESSFUL"
    assert "'sensor' behaves like its model" in report["assumptions"][0]


@pytest.mark.parametrize(
    ("module", "parameter", "claim", "verdict"),
    [
        ("calendar", "y: int", "calendar.isleap(y) <= (y % 4 == 0)", "SUCCESSFUL"),
        ("colorsys", "r: bool", "colorsys.rgb_to_hsv(float(r), 0.5, 0.5)[2] >= 0.5", "SUCCESSFUL"),
        ("textwrap", "s: str", "len(textwrap.indent(s, '>')) <= len(s) + 1", "FAILED"),
    ],
)
def test_a_library_is_verified_from_its_source(project, module, parameter, claim, verdict):
    source = f"import {module}\ndef f({parameter}): assert {claim}"
    assert project.verify(source, "-f", "f", "--nondet-str-length", "4")["verdict"] == verdict
