"""A scan with the cache says what one without it says, and runs again only what an edit can reach."""

import json
import os
import random
import shutil
import subprocess
import sys
import textwrap

import pytest

SCALE = int(os.environ.get("VERIFYPY_TEST_SCALE", "1"))

# Each `«a|b»` is a choice that an edit may change. Every one that is not a blank line changes some result.
PROJECT = {
    "pyproject.toml": "[tool.verifypy]\nint-bits = «8|4»\nmax-calls = 1\nallow = [«|'KeyError'»]\n",
    "shop/__init__.py": "«|from shop import rates\nrates.LEAST = 0»\n",
    "shop/rates.py": """«|# A line above all.
»LEAST = «1|0»

def _start():«|
    unused = 1»
    return «1|0»

START = _start()

def floor(n: int) -> int:«|
»
    «|n = n
    »return max(n, «LEAST|START|0»)

def scale(n: int, by: int = «1|0») -> int:
    '''Divide.

    «|:raises ZeroDivisionError: on nothing.»
    '''
    «|n += 1
    »return n // by«|  # verify: ignore»

def steps(n: int):
    «return [n]|yield n»

def promised(n: int) -> int:
    '''
    «|pre: n > 3»
    '''
    return n
""",
    "shop/cart.py": """import sys
from shop import rates
«from shop.rates import floor|from vendor import floor»

try:
    from extra import SIZE
except ImportError:
    SIZE = 1

def padding(n: int) -> int:
    «|n += 1
    n += 1
    »return n

class Cart:
    def __init__(self):
        self.count = «1|0»

    def empty(self):
        «pass|self.count = 0|self.other = 0»

    def mean(self, total: int) -> int:
        return total // self.count

def share(cents: int, people: int) -> int:
    return cents // floor(people)

def halve(n: int) -> int:
    return rates.scale(n)

def first(n: int) -> int:
    return rates.steps(n)[0]

def sized(n: int) -> int:
    return n // SIZE

def look(n: int) -> int:
    return {1: 2}[n]

def relied(n: «int|bool») -> int:
    assert n < 2
    return rates.promised(n)

def guessed(n):
    return 10 // (n + 1)

def caller():
    return guessed(«1|1.5|'a'»)

def dead(n: int) -> int:
    if n != n:
        return 1
    return 0

def located():
    assert sys._getframe().f_lineno % 4 < 2
""",
    "site/vendor.py": "def floor(n):\n    return «1|0»\n",
    "site/extra.py": "«-|SIZE = 0|SIZE = 2»",
    "extra.py": "«-|SIZE = 3|SIZE = 0|SIZE = (»",
    "shop/cart.pyi": "«-|def guessed(n: int) -> int: ...|def guessed(n: bool) -> int: ...»",
    "PYTHONPATH": "«site|elsewhere»",
}

SMALL = """
def helper(n: int) -> int:
    return max(n, 1)

def user(n: int) -> int:
    return 10 // helper(n)

def other(n: int) -> int:
    return 10 // n
"""


def scan(project, *flags):
    """The report without its figures, and the functions that were verified anew."""
    done = project.run("scan", "--format", "json", "--jobs", "1", *flags)
    survey = json.loads(done.stdout)
    fresh = {result["function"] for result in survey["results"] if not result.pop("stats").get("is_cached")}
    return (survey, done.returncode), fresh


def edit(project, name, old, new):
    path = project.folder / name
    before = path.stat()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def stored(project):
    return sorted((project.folder / ".verifypy_cache").glob("v*/[0-9a-f]*"))


@pytest.mark.parametrize("seed", range(2 * SCALE))
def test_generated_edits_change_what_they_change_without_the_cache(project, seed):
    chance = random.Random(seed)
    pieces = {name: text.replace("»", "«").split("«") for name, text in PROJECT.items()}
    slots = [(name, index) for name, parts in pieces.items() for index in range(1, len(parts), 2)]
    chosen = dict.fromkeys(slots, 0)
    reused = 0
    # A pair of seeds edits every slot.
    edits = slots[seed % 2 :: 2]
    for slot in [None, *chance.sample(edits, len(edits))]:
        if slot:
            chosen[slot] = chance.randrange(1, pieces[slot[0]][slot[1]].count("|") + 1)
        for name, parts in pieces.items():
            text = "".join(part.split("|")[chosen.get((name, index), 0)] for index, part in enumerate(parts))
            if name == "PYTHONPATH":
                project.environment[name] = text
            elif text == "-":
                (project.folder / name).unlink(missing_ok=True)
            else:
                project.write(name, text)
        report, fresh = scan(project, "shop", "--timeout", "60")
        assert report == scan(project, "shop", "--timeout", "60", "--no-cache")[0], slot
        reused += len(report[0]["results"]) - len(fresh)
        # Most edits are taken back with the next, so that one does not mask those after it.
        if slot and chance.random() < 0.7:
            chosen[slot] = 0
    assert reused > len(edits)


def test_a_class_that_moves_runs_only_what_can_see_its_line(project):
    source = """
        class Box:
            def size(self) -> int:
                return 1

        def numbers() -> None:
            assert sum(value for value in vars(Box).values() if isinstance(value, int)) % 2 == 0
        """
    project.write("lib.py", SMALL + textwrap.dedent(source))
    before, _ = scan(project)
    edit(project, "lib.py", "    return 10 // n", "    n += 0\n    return 10 // n")
    after, fresh = scan(project)
    assert fresh == {"other", "numbers"}
    assert after == scan(project, "--no-cache")[0]
    assert before[0]["results"][-1]["verdict"] != after[0]["results"][-1]["verdict"]


def test_an_edit_runs_only_what_depends_on_it(project):
    project.write("lib.py", SMALL)
    project.write("app.py", "import lib\ndef near(n: int):\n    lib.user(n)\ndef far(n: int):\n    lib.other(n)\n")
    assert scan(project)[1] == {"helper", "user", "other", "near", "far"}
    project.write("notes.txt", "")
    assert scan(project)[1] == set()
    edit(project, "lib.py", "    return max(n, 1)", "    least = 0\n    return max(n, least)")
    report, fresh = scan(project)
    assert fresh == {"helper", "user", "near"}
    assert report == scan(project, "--no-cache")[0]
    assert [found["line"] for result in report[0]["results"] for found in result["violations"]] == [6, 9, 6, 9]
    assert scan(project)[1] == set()


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(project):
    project.write("lib.py", SMALL)
    scan(project)
    edit(project, "lib.py", "max(n, 1)", "max(n, 0)")
    assert scan(project, "-f", "user")[0][1] == 1


def test_a_package_that_is_installed_later_is_seen(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.folder / "env"], check=True)
    project.write("app.py", "def f(n: int):\n    import vendor\n    return n // vendor.SIZE\n")
    assert scan(project)[0][1] == 3
    project.environment["VERIFYPY_PYTHON"] = str(project.folder / "env/bin/python")
    site = "env/lib/python3.13/site-packages"
    project.write(f"{site}/vendor.py", "SIZE = 1\n")
    assert scan(project)[0][1] == 0
    edit(project, f"{site}/vendor.py", "1", "0")
    assert scan(project)[0][1] == 1
    project.write(f"{site}/vendor/__init__.py", "SIZE = 1\n")
    assert scan(project)[0][1] == 0


def test_the_data_of_a_package_is_seen(project):
    project.write("shop/__init__.py", "")
    project.write("shop/data/size.txt", "1")
    source = """
        from pathlib import Path
        DATA = Path(__file__).parent / "data"
        SIZE = int((DATA / "size.txt").read_text())
        def sized(n: int):
            return n // SIZE
        def listed():
            assert len(list(DATA.iterdir())) == 1
    """
    project.write("shop/cart.py", source)
    assert scan(project)[0][1] == 0
    edit(project, "shop/data/size.txt", "1", "0")
    assert scan(project, "-f", "sized")[0][1] == 1
    assert scan(project, "-f", "listed")[0][1] == 0
    project.write("shop/data/more.txt", "")
    assert scan(project, "-f", "listed")[0][1] == 1


def test_a_stub_and_a_caller_in_a_file_that_is_not_imported_are_seen(project):
    project.write("shop/__init__.py", "")
    project.write("shop/_cart.py", "def half(n):\n    return 10 // (n + 1)\n")
    reports = [scan(project, "shop/_cart.py")[0]]
    for name, text in [
        ("shop/user.py", "from shop._cart import half\ndef use():\n    return half(1.5)\n"),
        ("shop/user.py", "from shop._cart import half\ndef use():\n    return half(True)\n"),
        ("shop/_cart.pyi", "def half(n: int) -> int: ...\n"),
        ("shop/_cart.pyi", "def half(n: bool) -> int: ...\n"),
    ]:
        project.write(name, text)
        reports.append(scan(project, "shop/_cart.py")[0])
        assert reports[-2] != reports[-1] == scan(project, "shop/_cart.py", "--no-cache")[0]


def test_another_binary_has_results_of_its_own(project):
    project.write("lib.py", SMALL)
    copy = shutil.copy(project.binary, project.folder / "verify")

    def is_reused():
        done = subprocess.run([copy, "scan", "--format=json"], cwd=project.folder, capture_output=True, text=True)
        return "is_cached" in done.stdout

    assert (is_reused(), is_reused()) == (False, True)
    with open(copy, "ab") as binary:
        binary.write(b"\0")
    assert not is_reused()


def test_a_timeout_is_paid_for_once_for_each_limit(project):
    project.write("lib.py", SMALL + "\ndef spin():\n    while True:\n        helper(1)\n")
    flags = ["-f", "spin", "--step-limit", str(10**12), "--timeout"]
    scan(project, *flags, "0.3")
    (survey, status), fresh = scan(project, *flags, "0.3")
    assert (status, fresh, survey["results"][0]["unknowns"][0]["reason"]) == (3, set(), "timeout")
    assert scan(project, *flags, "0.31")[1] == {"spin"}


@pytest.mark.heavy
def test_a_damaged_cache_is_made_again(project):
    project.write("lib.py", SMALL)
    report, everything = scan(project)
    chance = random.Random(0)
    for damage in [lambda data: data[: len(data) // 2], lambda data: data.replace(b"10", b"11") + b" ", lambda _: b""]:
        for path in stored(project):
            path.write_bytes(damage(path.read_bytes()))
        assert scan(project) == (report, everything)
        assert scan(project) == (report, set())
    for _ in range(4):
        one, other = chance.sample(stored(project), 2)
        shutil.copy(one, other)
        one.unlink()
        assert scan(project)[0] == report


def test_scans_share_the_cache_and_may_be_killed(project):
    project.write("lib.py", "".join(f"def f{k}(n: int):\n    return 1 // (n - {k})\n" for k in range(30)))
    killed, *others = [project.start("scan", "--format=json") for _ in range(3)]
    while not stored(project) and killed.poll() is None:
        pass
    killed.kill()
    for process in [killed, *others]:
        process.communicate()
    assert [process.returncode for process in others] == [1, 1]
    assert scan(project) == (scan(project, "--no-cache")[0], set())


def test_the_cache_keeps_to_its_limit(project):
    project.write("lib.py", "".join(f"def f{k}(n: int):\n    return n\n" for k in range(40)))
    report = scan(project, "--cache-limit", "64k")[0]
    assert 0 < len(stored(project)) <= 16
    assert scan(project)[0] == report


def test_the_cache_stays_out_of_the_way(project):
    project.write("lib.py", SMALL)
    report = scan(project, "--no-cache")[0]
    assert not (project.folder / ".verifypy_cache").exists()
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    assert scan(project)[0] == report
    status = subprocess.run(["git", "status", "--porcelain"], cwd=project.folder, capture_output=True, text=True)
    assert status.stdout == "?? lib.py\n"
    done = project.run("scan", "--cache-dir", "lib.py/cache")
    assert (done.returncode, "without the cache" in done.stderr) == (1, True)


def test_a_replay_on_cpython_is_never_reused(project):
    project.write("lib.py", SMALL)
    assert scan(project, "--replay", "-f", "other")[1] == scan(project, "--replay", "-f", "other")[1] == {"other"}
