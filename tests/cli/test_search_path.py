"""Where imports look. Each verdict is held to what the user's interpreter does with the same files."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

OPTIONAL = "try:\n    from speedups import share\nexcept ImportError:\n    share = abs\nshare(0)"
SPEEDUPS = "def share(n): return 1 // n"
SITE = "env/lib/python3.13/site-packages"
BASE = str(Path(sys.base_prefix, "bin/python3.13"))


@pytest.fixture
def project(project):
    """A project with a virtual environment of its own, and no variable that names one."""
    project.write("env/pyvenv.cfg", f"home = {Path(BASE).parent}\ninclude-system-site-packages = false")
    (project.folder / SITE).mkdir(parents=True)
    (project.folder / "env/bin").mkdir()
    for name in ("python", "python3", "python3.13"):
        (project.folder / "env/bin" / name).symlink_to(BASE)
    project.environment = {"PATH": "/usr/bin:/bin", "VERIFYPY_PYTHON": str(project.folder / "env/bin/python")} | {
        name: value for name, value in project.environment.items() if name == "VERIFYPY_OPMODELS"
    }
    return project


def agrees(project, file, exception, python=None):
    """Check that CPython, `verify` and `--replay` all end a program with `exception`, or with none."""
    command = [python or project.folder / "env/bin/python", "-B", file]
    real = subprocess.run(command, cwd=project.folder, env=project.environment, capture_output=True, text=True)
    assert exception in real.stderr.splitlines()[-1] if exception else real.returncode == 0
    report = project.json(file, "--replay")
    assert report["verdict"] == ("FAILED" if exception else "SUCCESSFUL")
    assert [(each["exception"], each["replay"]["outcome"]) for each in report["violations"]] == (
        [(exception, "confirmed")] if exception else []
    )
    return report


def test_an_absent_module_is_an_assumption(project):
    report = agrees(project, project.write("prog.py", OPTIONAL), None)
    assert report["assumptions"] == ["module 'speedups' is not installed; it was not found"]


@pytest.mark.parametrize(
    "files",
    [
        {f"{SITE}/speedups.py": SPEEDUPS},
        {f"{SITE}/a.pth": "# a comment\n../../../../lib  \n", "lib/speedups.py": SPEEDUPS},
        {f"{SITE}/a.pth": "first\nsecond", f"{SITE}/first/speedups.py": SPEEDUPS, f"{SITE}/second/speedups.py": ""},
        {f"{SITE}/.a.pth": "first", f"{SITE}/b.pth": "b", f"{SITE}/b/speedups.py": SPEEDUPS}
        | {f"{SITE}/first/speedups.py": ""},
        {"speedups/data.txt": "", f"{SITE}/speedups.py": SPEEDUPS},
    ],
)
def test_installed_modules_are_found(project, files):
    for name, text in files.items():
        project.write(name, text)
    agrees(project, project.write("prog.py", OPTIONAL), "ZeroDivisionError")


@pytest.mark.parametrize("table", ["MAPPING: dict = {{'speedups': {!r}}}", "map_module('speedups', {!r})"])
def test_an_editable_install_with_an_import_hook_is_found(project, table):
    project.write("lib/fast/__init__.py", SPEEDUPS)
    folder = str(project.folder / "lib/fast")
    project.write(f"{SITE}/hook.pth", "import hook; hook.install()")
    project.write(
        f"{SITE}/hook.py",
        f"""
        import sys, importlib.util
        def map_module(name, path): pass
        {table.format(folder)}
        class Finder:
            def find_spec(name, path, target=None):
                if name == "speedups":
                    return importlib.util.spec_from_file_location(name, {folder!r} + "/__init__.py")
        def install(): sys.meta_path.append(Finder)
        """,
    )
    agrees(project, project.write("prog.py", OPTIONAL), "ZeroDivisionError")


def test_pythonpath_comes_before_the_standard_library(project):
    project.write("extra/random.py", SPEEDUPS)
    project.environment["PYTHONPATH"] = "nowhere:extra"
    agrees(project, project.write("prog.py", "import random\nrandom.share(0)"), "ZeroDivisionError")


def test_the_user_site_is_searched_unless_it_is_turned_off(project):
    project.write("user/lib/python3.13/site-packages/speedups.py", SPEEDUPS)
    project.environment |= {"PYTHONUSERBASE": str(project.folder / "user"), "VERIFYPY_PYTHON": BASE}
    agrees(project, project.write("prog.py", OPTIONAL), "ZeroDivisionError", BASE)
    project.environment["PYTHONNOUSERSITE"] = "1"
    agrees(project, "prog.py", None, BASE)


def test_pythonsafepath_leaves_out_the_folder_of_the_script(project):
    project.write("speedups.py", SPEEDUPS)
    project.environment["PYTHONSAFEPATH"] = "1"
    agrees(project, project.write("prog.py", OPTIONAL), None)


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "PATH", "CONDA_PREFIX"])
def test_the_environment_is_found_by_each_sign_of_it(project, variable):
    project.write(f"{SITE}/speedups.py", SPEEDUPS)
    project.write("conda/lib/python3.12/site-packages/speedups.py", "share = abs")
    del project.environment["VERIFYPY_PYTHON"]
    project.environment["CONDA_PREFIX"] = str(project.folder / "conda")
    project.environment[variable] = str(project.folder / ("env/bin" if variable == "PATH" else "env"))
    agrees(project, project.write("prog.py", OPTIONAL), "ZeroDivisionError")


def test_an_environment_whose_interpreter_is_gone_still_gives_its_packages(project):
    project.write(f"{SITE}/speedups.py", SPEEDUPS)
    shutil.rmtree(project.folder / "env/bin")
    project.environment |= {"VERIFYPY_PYTHON": "", "VIRTUAL_ENV": str(project.folder / "env"), "HOME": "/nowhere"}
    assert project.verify(OPTIONAL)["verdict"] == "FAILED"


def test_an_interpreter_is_started_only_for_an_import_that_needs_it(project):
    project.environment["VERIFYPY_PYTHON"] = str(project.folder / "missing")
    project.write("mine.py", "")
    assert project.verify("import mine, json, os.path, sys")["verdict"] == "SUCCESSFUL"
    assert "VERIFYPY_PYTHON" in project.verify(OPTIONAL)["unknowns"][0]["detail"]


def test_asking_for_the_path_runs_none_of_the_users_code(project):
    trap = f"open({str(project.folder / 'ran')!r}, 'w')"
    for name in (f"{SITE}/sitecustomize.py", "linecache.py", "site.py", "extra/encodings/__init__.py"):
        project.write(name, trap)
    project.write(f"{SITE}/a.pth", f"import os; {trap}")
    project.environment["PYTHONPATH"] = "extra"
    assert project.verify(OPTIONAL)["verdict"] == "SUCCESSFUL"
    assert not (project.folder / "ran").exists()


@pytest.mark.parametrize(
    ("file", "prelude"),
    [
        (f"{SITE}/colorsys.py", ""),
        ("colorsys.py", ""),
        ("late/colorsys.py", "sys.path.append('late')"),
        ("late/colorsys.py", "import pathlib; sys.path.insert(0, pathlib.Path('late'))"),
    ],
)
def test_what_comes_after_the_standard_library_does_not_shadow_it(project, file, prelude):
    project.write("pyproject.toml", "")
    project.write(file, "MINE = 1")
    agrees(
        project,
        project.write("tools/prog.py", f"import sys\n{prelude}\nimport colorsys\ncolorsys.MINE"),
        "AttributeError",
    )


@pytest.mark.parametrize("change", ["sys.path.insert(0, 'early')", "sys.path = ['early', *sys.path]"])
def test_the_program_can_change_the_path(project, change):
    project.write("early/heapq.py", SPEEDUPS)
    agrees(
        project, project.write("prog.py", f"import sys\n{change}\nimport heapq\nheapq.share(0)"), "ZeroDivisionError"
    )


@pytest.mark.parametrize("name", ["site", "pwd", "posixpath", "stat"])
def test_no_file_shadows_a_frozen_or_built_in_module(project, name):
    project.write(f"{name}.py", "MINE = 1")
    assert project.verify(f"import {name}\n{name}.MINE")["verdict"] != "SUCCESSFUL"


@pytest.mark.parametrize(
    "file", ["speedups.cpython-311-x86_64-linux-gnu.so", "speedups/__init__.abi3.so", "speedups.pyc"]
)
def test_a_module_without_source_is_not_taken_as_absent(project, file):
    project.write(f"{SITE}/{file}", "")
    assert project.verify(OPTIONAL)["verdict"] == "UNKNOWN"
    assert project.verify("import speedups\nassert speedups is None")["verdict"] == "FAILED"


def test_an_archive_stands_in_the_way_only_of_what_it_holds(project):
    with zipfile.ZipFile(project.folder / "lib.zip", "w") as archive:
        archive.writestr("speedups.py", SPEEDUPS)
    project.environment["PYTHONPATH"] = "lib.zip"
    assert "archive" in project.verify(OPTIONAL)["unknowns"][0]["detail"]
    assert project.verify("import colorsys\ncolorsys.ONE_THIRD")["verdict"] == "SUCCESSFUL"


def test_compiled_source_is_read_under_an_assumption(project):
    project.write(f"{SITE}/speedups.py", SPEEDUPS)
    project.write(f"{SITE}/speedups.cpython-313-x86_64-linux-gnu.so", "")
    report = project.verify(OPTIONAL)
    assert (report["verdict"], "behave like their source" in report["assumptions"][0]) == ("FAILED", True)


def test_a_project_that_is_not_installed_is_an_assumption(project):
    project.write("pyproject.toml", "")
    project.write("src/speedups.py", SPEEDUPS)
    report = project.json(project.write("checks/prog.py", OPTIONAL), "--replay")
    assert report["violations"][0]["replay"]["outcome"] == "confirmed"
    assert report["assumptions"] == ["the folder 'src' is on the module search path"]


def test_an_installed_package_under_test_does_not_put_its_neighbours_first(project):
    project.write(f"{SITE}/shop-1.dist-info/METADATA", "")
    project.write(f"{SITE}/colorsys.py", "MINE = 1")
    project.write(f"{SITE}/shop/__init__.py", "import colorsys\ndef f(): colorsys.MINE")
    report = project.json(f"{SITE}/shop/__init__.py", "-f", "f", "--replay")
    assert report["violations"][0]["replay"]["outcome"] == "confirmed"


CATCHES = """
    {}
    from .errors import Refused
    def f():
        try: charge()
        except Refused: return 1 // 0
"""


@pytest.mark.parametrize(
    ("root", "statement", "regular"),
    [
        ("src", "from .cards import charge", ["acme/billing"]),
        ("src", "from .cards import charge", ["acme"]),
        ("src", "from .cards import charge", []),
        ("src", "from acme.billing.cards import charge", [".", "acme", "acme/billing"]),
        ("lib", "from acme.billing.cards import charge", ["acme/billing"]),
        ("lib", "from ..billing.cards import charge", []),
    ],
)
def test_a_file_in_a_namespace_package_gets_its_whole_name(project, root, statement, regular):
    project.write("pyproject.toml", "")
    for package in regular:
        project.write(f"{root}/{package}/__init__.py", "")
    project.write(f"{root}/acme/billing/errors.py", "class Refused(Exception): pass")
    project.write(f"{root}/acme/billing/cards.py", "from acme.billing.errors import *\ndef charge(): raise Refused")
    file = project.write(f"{root}/acme/billing/api.py", CATCHES.format(statement))
    (violation,) = project.json(file, "-f", "f", "--replay")["violations"]
    assert (violation["exception"], violation["replay"]["outcome"]) == ("ZeroDivisionError", "confirmed")


def test_a_wrong_guess_at_the_root_gives_no_verdict(project):
    project.write("pyproject.toml", "")
    project.write("acme/billing/__init__.py", "")
    project.write("acme/billing/errors.py", "class Refused(Exception): pass")
    project.write("acme/billing/cards.py", "from acme.billing.errors import *\ndef charge(): raise Refused")
    file = project.write("acme/billing/api.py", CATCHES.format("from .cards import charge"))
    assert "--path" in project.json(file, "-f", "f")["unknowns"][0]["detail"]
    assert project.json(file, "-f", "f", "--path", ".")["violations"][0]["exception"] == "ZeroDivisionError"


def test_a_modelled_library_in_pythonpath_gives_way_to_its_model(project):
    project.environment["PYTHONPATH"] = str(Path(__file__).parents[2] / "python")
    assert project.verify("from verifypy import nondet_int\nassert nondet_int() != 7")["verdict"] == "FAILED"
