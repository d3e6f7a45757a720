"""`verify scan --watch` reports again after each change that matters."""

import json
import os
import queue
import shutil
import signal
import threading

import pytest

LIBRARY = "def helper(n: int):\n    return max(n, 1)\n\ndef other(n: int):\n    return n\n"
APP = "from lib import helper\n\ndef user(n: int):\n    return 1 // helper(n)\n"
# Only ends a test that would hang.
PATIENCE = 60


class Watch:
    def __init__(self, project, *flags):
        self.report = project.folder / "report.json"
        self.process = project.start("scan", "--watch", "--format=json", "-o", self.report, "--jobs=1", *flags)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, self.process.stderr)), daemon=True).start()

    def said(self, words):
        while words not in (line := self.lines.get(timeout=PATIENCE)):
            pass
        return line

    def until(self, **states):
        """Wait for a report with these states. A slow machine may see one edit as several."""
        while True:
            line = self.said("Watching")
            if {it["function"]: it["state"] for it in json.loads(self.report.read_text())["results"]} == states:
                return line


@pytest.fixture
def watch(project):
    started = []
    yield lambda *flags: started.append(Watch(project, *flags)) or started[-1]
    for each in started:
        each.process.send_signal(signal.SIGINT)
        assert each.process.wait(PATIENCE) == 130


def save(project, name, text):
    os.replace(project.folder / project.write(f"{name}~", text), project.folder / name)


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_a_saved_change_verifies_what_it_affects(project, watch, flags):
    project.write("lib.py", LIBRARY)
    project.write("app.py", APP)
    watching = watch(*flags)
    assert "3 of 3" in watching.until(user="no-issue", helper="no-issue", other="no-issue")
    save(project, "lib.py", LIBRARY.replace("1", "0"))
    assert "2 of 3" in watching.until(user="issue", helper="no-issue", other="no-issue")
    assert (project.folder / ".verifypy_cache").exists() == (not flags)


def test_what_is_imported_from_elsewhere_is_watched(project, watch):
    project.write("src/app.py", APP)
    project.environment["PYTHONPATH"] = "not/yet"
    watching = watch("src")
    watching.until(user="unsupported")
    project.write("not/yet/lib.py", LIBRARY)
    watching.until(user="no-issue")
    shutil.rmtree(project.folder / "not")
    watching.until(user="unsupported")
    project.write("not/yet/lib.py", LIBRARY)
    watching.until(user="no-issue")
    save(project, "not/yet/lib.py", LIBRARY.replace("1", "0"))
    watching.until(user="issue")


def test_files_and_settings_may_come_break_and_go(project, watch):
    project.write("a.py", "def f(n: int):\n    return 1 // n\n")
    watching = watch()
    watching.until(f="issue")
    save(project, "pyproject.toml", "[tool.verifypy\n")
    watching.said("pyproject.toml:1")
    save(project, "pyproject.toml", "[tool.verifypy]\nallow = ['ZeroDivisionError']\n")
    watching.until(f="no-issue")
    project.write("deep/er/b.py", "def g():\n    assert False\n")
    watching.until(f="no-issue", g="issue")
    (project.folder / "a.py").unlink()
    watching.until(g="issue")


def test_a_change_cuts_a_long_scan_short(project, watch):
    project.write("a.py", "def f():\n    for _ in range(10**15):\n        pass\n")
    watching = watch("--timeout", "1h", "--step-limit", str(10**15))
    while not list(project.folder.glob(".verifypy_cache/v*/[0-9a-f]*")):
        assert watching.process.poll() is None
    save(project, "a.py", "def f():\n    return 1\n")
    watching.until(f="no-issue")


def test_bad_input_at_the_start_ends_it(project):
    assert project.run("scan", "--watch", "nowhere").returncode == 2
