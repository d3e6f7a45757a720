"""The environment, the command line and files are inputs. CPython confirms each failure, and no file is touched."""

import subprocess
import sys

import pytest

PRELUDE = "import codecs, glob, io, json, os, secrets, sys, tempfile, time, uuid\nfrom pathlib import Path\n"
SMALL = ("--nondet-str-length", "4", "--max-items", "2")

FAILING = [
    ("int(os.environ.get('N', '1'))", "ValueError", "os.environ['N']"),
    ("os.environ['N']", "KeyError", "os.environ['N']"),
    ("assert os.getenv('N') != 'ab'", "AssertionError", "os.environ['N']"),
    ("assert os.path.expandvars('$N/x') != 'a/x'", "AssertionError", "os.environ['N']"),
    ("sys.argv[1]", "IndexError", "sys.argv[1:]"),
    ("assert sys.argv[1:] != ['-v', '']", "AssertionError", "sys.argv[1:]"),
    ("int(open('n').read())", "ValueError", "files['n']"),
    ("assert Path('a/b').read_text() != '\\n' or Path('a/b').read_bytes() == b'\\n'", "AssertionError", "files['a/b']"),
    ("assert os.path.exists('n')", "AssertionError", "files['n']"),
    ("if not os.path.exists('n'): open('n')", "FileNotFoundError", "files['n']"),
    ("os.remove('n'); open('n')", "FileNotFoundError", "files['n']"),
    ("try: open('n')\nexcept FileNotFoundError: 1 / 0", "ZeroDivisionError", "files['n']"),
    ("try: open('n').read()\nexcept ValueError: 1 / 0", "ZeroDivisionError", "files['n']"),
    ("try: open('n', 'w')\nexcept OSError: 1 / 0", "ZeroDivisionError", "files['n']"),
    ("with open('n', 'a') as f: f.write('x')\nassert open('n').read() == 'x'", "AssertionError", "files['n']"),
    ("with open('n', 'w') as f: pass\nf.write('x')", "ValueError", "files['n']"),
    ("if not os.path.exists('d'): open('d/n', 'w')", "FileNotFoundError", "files['d']"),
    ("os.listdir('d')[0]", "IndexError", "listed['d']"),
    ("assert glob.glob('d/*.p') != ['d/a.p']", "AssertionError", "files['d/a.p']"),
    ("for path in Path().glob('a?'): int(path.read_bytes())", "ValueError", "listed['.']"),
    ("assert dict(os.environ) != {'A': 'b'}", "AssertionError", "os.environ['A']"),
    ("assert os.geteuid() != 0", "AssertionError", "os.geteuid()"),
    ("1 / os.stat('n').st_size", "ZeroDivisionError", "files['n']"),
    ("assert os.path.getmtime('n') != 5 or Path('n').stat().st_mode != 0o100600", "AssertionError", "status['n']"),
    ("for line in sys.stdin: int(line)", "ValueError", "files['/dev/stdin']"),
    ("assert os.path.abspath('a') != '/b/a'", "AssertionError", "os.getcwd()"),
    ("os.cpu_count() + 1", "TypeError", "os.cpu_count()"),
    ("assert not sys.stdout.isatty()", "AssertionError", "sys.stdout.isatty()"),
    ("assert uuid.uuid4().int % 256 != 7", "AssertionError", "os.urandom()"),
    ("assert secrets.token_bytes(1) != b'a'", "AssertionError", "os.urandom()"),
    ("assert time.gmtime().tm_year < 2000", "AssertionError", "time.time()"),
]
PROVED = [
    "assert os.getenv('N') == os.environ.get('N')",
    "os.environ['N'] = '1'; assert int(os.environ['N']) == 1; del os.environ['N']; assert 'N' not in os.environ",
    "os.environ.clear(); os.environ['A'] = 'b'; assert dict(os.environ) == {'A': 'b'}",
    "assert sys.argv[0] and all('\\0' not in it for it in sys.argv)",
    "assert open('n', 'rb').read() == Path('./n').read_bytes()",
    "Path('n').write_text('é\\r\\n'); assert open('n').read() == 'é\\n' and os.path.getsize('n') == 4",
    "Path('n').write_text('1'); os.replace('n', 'm'); assert not os.path.exists('n') and open('m').read() == '1'",
    "assert ('n' in os.listdir('d')) == os.path.exists('d/n')",
    "Path('d/n').touch(); assert Path('d/n') in Path('d').iterdir()",
    "assert os.environ.copy().get('A') == os.getenv('A')",
    "Path('n').write_text('ab'); assert Path('n').stat().st_size == 2",
    "if os.path.isfile('d/n'): assert os.path.isdir('d')",
    "if not os.path.exists('d'): os.makedirs('d/e'); assert os.path.isdir('d') and not os.path.exists('d/e/n')",
    "with tempfile.TemporaryDirectory() as d: Path(d, 'n').touch(); assert Path(d, 'n').is_file()\n"
    "assert not Path(d, 'n').exists()",
]


@pytest.mark.parametrize(("source", "exception", "name"), FAILING)
def test_a_failure_shows_its_input_and_replays(project, source, exception, name):
    report = project.verify(PRELUDE + source + "\n", "--replay", *SMALL)
    (violation,) = report["violations"]
    assert (violation["exception"], violation["replay"]["outcome"]) == (exception, "confirmed")
    assert name in [each["from"] for each in violation["inputs"]]
    assert [path.name for path in project.folder.iterdir()] == ["prog.py"]


@pytest.mark.parametrize("source", PROVED)
def test_reads_agree_with_each_other_and_with_writes(project, source):
    assert project.verify(PRELUDE + source + "\n", *SMALL)["verdict"] == "SUCCESSFUL"
    assert [path.name for path in project.folder.iterdir()] == ["prog.py"]


def test_a_real_file_is_neither_read_nor_changed(project):
    project.write("n", "1")
    report = project.verify("text = open('n').read()\nopen('n', 'w').close()\nint(text)\n", "--replay", *SMALL)
    assert report["violations"][0]["replay"]["outcome"] == "confirmed"
    assert (project.folder / "n").read_text() == "1"


def test_a_missing_file_that_is_not_handled_is_an_assumption(project):
    report = project.verify("open('n').close()\n")
    assert report["verdict"] == "SUCCESSFUL"
    assert any("except where the program tests or handles" in each for each in report["assumptions"])


def test_a_temporary_folder_holds_only_what_is_put_there(project):
    report = project.verify(PRELUDE + "open(tempfile.mkdtemp() + '/d/n', 'w')\n")
    assert report["violations"][0]["exception"] == "FileNotFoundError"


def test_an_import_reads_a_setting_only_for_the_functions_that_need_it(project):
    source = """
        import os
        MODE = os.environ.get("MODE", "a")
        def spare(): return os.getenv("OTHER")
        def used(): return MODE[0]
        def safe(): assert MODE == os.getenv("MODE", "a")
    """
    results = project.scan(source, "--replay")
    assert [result["state"] for result in results.values()] == ["no-issue", "issue", "no-issue"]
    assert results["used"]["violations"][0]["replay"]["outcome"] == "confirmed"


def test_a_skipped_change_of_the_environment_is_not_forgotten(project):
    source = """
        import os, native
        os.environ["A"] = "1"
        if native.f(): os.environ["A"] = "2"
        def check(): assert os.getenv("A") == "1"
    """
    assert project.verify(source, "-f", "check")["verdict"] == "UNKNOWN"


def test_the_data_files_of_a_package_are_read(project):
    project.write("pack/__init__.py", "from importlib.resources import files\nN = (files('pack') / 'n').read_text()\n")
    project.write("pack/n", "12")
    assert project.verify("import pack\nassert pack.N == '12'\n")["verdict"] == "SUCCESSFUL"


def test_functions_that_write_different_files_are_not_equivalent(project):
    project.write("a.py", "def f(): open('a', 'w').close()\n")
    project.write("b.py", "def f(): open('b', 'w').close()\n")
    assert project.json("equiv", "a.py:f", "b.py:f")["verdict"] == "UNKNOWN"


def test_a_generated_test_sets_up_its_surroundings(project):
    source = PRELUDE + "if os.getenv('A') == 'x' and sys.argv[1:] == ['y'] and open('d/n').read() == 'z': 1 / 0\n"
    project.verify(source, "--generate-pytest-testcase", *SMALL)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_prog.py"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert "ZeroDivisionError" in done.stdout.splitlines()[-2]
    assert not (project.folder / "d").exists()


def test_a_replay_gives_the_real_clock_to_an_import_that_the_failure_does_not_need(project):
    project.write("site-packages/stamp.py", "import time\nYEAR = time.localtime().tm_year\ndef one(): return 1\n")
    project.write("site-packages/stamp-1.dist-info/METADATA", "")
    source = "import stamp, time\ndef f(): assert time.time() != stamp.one()\n"
    report = project.verify(source, "-f", "f", "--path", "site-packages", "--replay")
    assert report["violations"][0]["replay"]["outcome"] == "confirmed"


def test_a_replay_tells_a_reading_on_import_from_one_on_the_same_line_later(project):
    source = "import time\ndef now(): return time.time()\nSTART = now()\ndef f(): assert now() != 5\n"
    assert project.verify(source, "-f", "f", "--replay")["violations"][0]["replay"]["outcome"] == "confirmed"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.folder / ".venv"], check=True)
    project.environment["VERIFYPY_PYTHON"] = str(project.folder / ".venv/bin/python")
    project.write(".venv/lib/python3.13/site-packages/stamp.py", source)
    report = project.verify("import stamp\ndef g(): stamp.f()\n", "-f", "g", "--replay")
    assert report["violations"][0]["replay"]["outcome"] == "confirmed"


def test_a_replay_with_a_clock_has_the_errors_of_the_native_datetime(project):
    source = "import datetime\ndef f(): return datetime.datetime.now(), datetime.time(0, 0, 2**31)\n"
    (violation,) = project.verify(source, "-f", "f", "--replay")["violations"]
    assert (violation["exception"], violation["replay"]["outcome"]) == ("OverflowError", "confirmed")


@pytest.mark.parametrize(("use", "verdict"), [("10 // n", "FAILED"), ("n + 1", "SUCCESSFUL")])
def test_a_command_line_that_argparse_refuses_is_no_failure(project, use, verdict):
    source = "import argparse\np = argparse.ArgumentParser(add_help=False)\np.add_argument('n', type=int)\n"
    report = project.verify(f"{source}n = p.parse_args().n\n{use}\n", "--nondet-str-length", "2", "--max-items", "1")
    assert report["verdict"] == verdict
    assert [each["exception"] for each in report["violations"]] in ([], ["ZeroDivisionError"])
