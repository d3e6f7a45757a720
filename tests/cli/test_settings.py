"""Every command builds a function's inputs from the same settings."""

import pytest

SETTINGS = """
[tool.verifypy]
max-items = 2
path = ["lib"]
timeout = "1ms"
args = { unknown = "str" }

[tool.verifypy.functions."prog.short"]
max-items = 3
args = { xs = "list[int]" }
"""
PROGRAM = '''
from limits import MOST

def short(xs):
    """post: True"""
    if len(xs) > MOST:
        return 1 // 0
    return 0

def other(xs: list[int]): return 0
'''


@pytest.fixture
def configured(project):
    project.write("pyproject.toml", SETTINGS)
    project.write("lib/limits.py", "MOST = 3\n")
    project.write("prog.py", PROGRAM)
    return project


@pytest.mark.parametrize(
    "command",
    [("prog.py", "-f", "short"), ("contracts", "prog.py"), ("equiv", "prog.py:short", "prog.py:other")],
    ids=lambda command: command[0],
)
def test_settings_give_the_inputs_and_flags_outrank_them(configured, command):
    report = configured.json(*command)
    assert (report["verdict"], report.get("results", [report])[0]["bounds"]["items"]) == ("SUCCESSFUL", 3)
    assert configured.json(*command, "--max-items", "4")["verdict"] == "FAILED"


def test_generated_tests_keep_to_the_settings(configured):
    assert "ZeroDivisionError" not in configured.run("tests", "prog.py", "-f", "short").stdout
    assert "ZeroDivisionError" in configured.run("tests", "prog.py", "-f", "short", "--max-items", "4").stdout


def test_a_table_is_for_its_function_and_a_script_has_none(configured):
    assert configured.json("prog.py", "-f", "other")["bounds"]["items"] == 2
    assert configured.json(configured.write("script.py", "pass\n"))["bounds"]["items"] == 8
    chosen = configured.write("other.toml", '[tool.verifypy]\nmax-items = 5\npath = ["lib"]\n')
    assert configured.json("prog.py", "-f", "other", "--config", chosen)["bounds"]["items"] == 5


def test_bad_settings_are_refused(configured):
    configured.write("pyproject.toml", "[tool.verifypy]\nmax-itmes = 2\n")
    assert "max-itmes" in configured.json("prog.py", "-f", "other")["error"]["message"]


def test_a_method_may_be_inherited_from_another_file(project):
    project.write("base.py", "class Base:\n    def share(self, n: int): return n // self.parts\n")
    source = "from base import Base\nclass Fine(Base): parts = 2\nclass Sub(Base): parts = 0\nclass Lone: pass\n"
    assert project.verify(source, "-f", "Fine.share")["verdict"] == "SUCCESSFUL"
    assert project.verify(source, "-f", "Sub.share")["violations"][0]["call"] == "Sub().share(0)"
    assert project.verify(source, "-f", "Sub.shore")["verdict"] == "UNKNOWN"
    assert "defines no function" in project.verify(source, "-f", "Lone.share")["error"]["message"]
