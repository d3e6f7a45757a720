"""`verify FILE`: verdicts, bounds, warnings, limits and bad input."""

import subprocess

import pytest

PICK = """
def pick(xs: list[int], i: int) -> int:
    return xs[i]

def check(xs: list[int]) -> None:
    if xs:
        i = len(xs)
        pick(xs, i)
"""

COUNT = """
def count(n: int) -> None:
    steps = 0
    while steps < n and steps < 20:
        steps += 1
    assert steps != LAST
"""


def test_a_counterexample_reads_like_python(project):
    done = project.run(project.write("prog.py", PICK), "--function", "check", "--unwind", "3")
    assert done.returncode == 1
    assert done.stdout == (
        "IndexError: list index out of range\n"
        "  --> prog.py:2:12 in pick\n"
        " 2 |     return xs[i]\n"
        "   |            ^^^^^\n"
        "\n"
        "Call stack, innermost last\n"
        "  line 7 in check  pick(xs, i)\n"
        "  line 2 in pick   return xs[i]\n"
        "\n"
        "Input\n"
        "  xs = [0]\n"
        "\n"
        "Reproduce\n"
        "  check([0])\n"
        "\n"
        "Trace\n"
        "  line 4  call check(xs=[0])\n"
        "  line 5    xs is true\n"
        "  line 6    i = 1\n"
        "  line 1    call pick(xs=[0], i=1)\n"
        "\n"
        "Found 1 violation in check.\n"
        "Bounds: unwind 3; 64-bit ints; strings up to 15 characters; containers up to 8 items; objects 3 deep.\n"
        "VERIFICATION FAILED\n"
    )


def test_json_has_the_documented_shape(project):
    report = project.verify(PICK, "-f", "check", "--unwind", "3")
    violation = report["violations"][0]
    expected = {"exception": "IndexError", "file": "prog.py", "line": 2, "column": 12, "call": "check([0])"}
    assert expected.items() <= violation.items()
    assert violation["inputs"] == [{"name": "xs", "python": "[0]"}]
    step = {"file": "prog.py", "line": 6, "function": "check", "name": "i", "python": "1"}
    assert any(step.items() <= found.items() for found in violation["trace"])
    assert {"unwind": 3, "int_bits": 64, "str_length": 15, "items": 8}.items() <= report["bounds"].items()
    assert (report["schema"], report["unknowns"], report["warnings"]) == (1, [], [])


def test_a_trace_shows_mutation_and_runs_no_code_of_the_users(project):
    source = """
        class Box:
            def __repr__(self):
                raise SystemExit(5)
        box = Box()
        box.items = []
        xs = box.items
        xs.append(1)
        xs[0] = 2
        assert not xs
    """
    trace = project.verify(source)["violations"][0]["trace"]
    steps = [(step["name"], step["python"]) for step in trace]
    assert {("box.items", "[]"), ("xs", "[1]"), ("xs[0]", "2")} <= set(steps)


def test_a_long_trace_keeps_both_ends(project):
    trace = project.verify("for i in range(100_000):\n    pass\nassert i == 0\n")["violations"][0]["trace"]
    assert (trace[0]["python"], trace[-2]["python"]) == ("0", "99999")
    assert [step["kind"] for step in trace].count("gap") == 1


def test_an_exhausted_bound_names_the_loop(project):
    unknown = project.verify(COUNT.replace("LAST", "15"), "-f", "count", "--unwind", "5")["unknowns"][0]
    assert (unknown["reason"], unknown["line"]) == ("unwind", 3)
    assert "--unwind 10" in unknown["help"]


@pytest.mark.parametrize(("last", "verdict"), [("15", "FAILED"), ("21", "SUCCESSFUL")])
def test_the_bound_deepens_to_a_verdict(project, last, verdict):
    assert project.verify(COUNT.replace("LAST", last), "-f", "count")["verdict"] == verdict


def test_a_truncated_proof_says_so(project):
    report = project.verify(COUNT.replace("LAST", "15"), "-f", "count", "--unwind", "5", "--no-unwinding-assertions")
    assert report["verdict"] == "SUCCESSFUL"
    assert "left out of the claim" in report["assumptions"][0]


@pytest.mark.parametrize(
    ("body", "rules"),
    [
        ("__ESBMC_assume(x > 0 and x < 0)\nassert False", ["vacuous"]),
        ("if x * x < 0:\n    assert False", ["unreached-assert"]),
        ("def forgotten():\n    assert False", ["unreached-assert"]),
        ("if x > 0:\n    assert x", []),
    ],
)
def test_a_hollow_proof_has_a_warning(project, body, rules):
    report = project.verify("x = nondet_int()\n" + body + "\n", "--int-bits", "8")
    assert report["verdict"] == "SUCCESSFUL"
    assert [warning["rule"] for warning in report["warning_details"]] == rules
    assert len(report["warnings"]) == len(rules)


def test_multi_property_reports_each_violation(project):
    source = "def f(x: int):\n    assert x != 1\n    1 // (x - 2)\n    assert x == x\n"
    assert len(project.verify(source, "-f", "f")["violations"]) == 1
    assert [found["call"] for found in project.verify(source, "-f", "f", "--multi-property")["violations"]] == [
        "f(1)",
        "f(2)",
    ]


@pytest.mark.parametrize(
    ("code", "verdict"), [("", "SUCCESSFUL"), ("0", "SUCCESSFUL"), ("1", "FAILED"), ("'no'", "FAILED")]
)
def test_only_a_failing_exit_is_a_failure(project, code, verdict):
    report = project.verify(f"import sys\nsys.exit({code})\n")
    assert (report["verdict"], report["warnings"]) == (verdict, [])


def test_a_module_that_exits_proves_nothing_of_its_functions(project):
    assert project.verify("def f(x: int):\n    assert x\nraise SystemExit(0)\n", "-f", "f")["verdict"] == "UNKNOWN"


@pytest.mark.parametrize(
    ("source", "flags", "reason"),
    [
        ("n = 1\nwhile n:\n    n = n * 3 % 1000003\n", ["--timeout", "0.3"], "timeout"),
        ("while True:\n    pass\n", ["--step-limit", "10000"], "limit"),
        ("xs = []\nwhile True:\n    xs.append([0] * 10000)\n", ["--memlimit", "100m"], "memory"),
        ("import os; os.chdir('data')\n", [], "blocked"),
    ],
)
def test_limits_end_in_unknown(project, source, flags, reason):
    assert project.verify(source, *flags)["unknowns"][0]["reason"] == reason


def test_esbmcs_own_flags_are_accepted_with_a_note(project):
    report = project.verify("x = 1\n", "--no-pointer-check", "--no-align-check")
    assert report["verdict"] == "SUCCESSFUL"
    assert "--no-pointer-check --no-align-check" in report["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent.py"], "cannot read absent.py"),
        (["."], "verify scan"),
        (["broken.py"], "broken.py:1"),
        (["prog.py", "-f", "chek"], "did you mean `check`"),
        (["prog.py", "--unwind", "many"], "--unwind"),
        (["prog.py", "--timeout", "0"], "positive time"),
        (["prog.py", "--z3", "--bitwuzla"], "cannot be used with"),
        (["prog.py", "--args", "x:int"], "needs --function"),
        (["prog.py", "-f", "check", "--args", "y:int"], "no parameter `y`"),
        (["prog.py", "-f", "check", "--args", "xs:list["], "not a type"),
        (["prog.py", "--path", "nowhere"], "cannot read nowhere"),
        (["prog.py", "-o", "nowhere/report.txt"], "cannot write"),
    ],
)
def test_bad_input_is_a_diagnostic(project, arguments, said):
    project.write("prog.py", PICK)
    project.write("broken.py", "def f(:\n")
    done = project.run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert project.json(*arguments)["error"]["message"]


def test_a_full_disk_is_a_message(project):
    with open("/dev/full", "w") as full:
        process = project.start(project.write("prog.py", "x = 1\n"), stdout=full)
    assert "cannot write the output: no space" in process.communicate()[1]
    assert process.returncode == 2


def test_a_closed_pipe_is_a_message(project):
    process = project.start("run", project.write("prog.py", "while True:\n    print('y')\n"))
    process.stdout.close()
    assert "cannot write the output: broken pipe" in process.stderr.read()
    assert process.wait() == 2


def test_run_has_cpythons_output_and_status(project):
    source = """
        import random, sys
        random.seed(7)
        deck = list(range(30))
        random.shuffle(deck)
        print(input("name? "), sys.argv[1:], deck, random.random(), sep="|")
        print(random.sample(deck, 3), random.randrange(5, 99, 7))
        print(random.choices("abc", [1, 2, 3], k=4), random.getrandbits(70), random.uniform(1, 2), random.triangular())
        print([(random.gauss(1, 2), random.normalvariate(), random.lognormvariate(0, 1)) for _ in range(9)])
        print(random.expovariate(2), random.paretovariate(3), random.weibullvariate(2, 3))
        print("to stderr", file=sys.stderr)
        sys.exit(7)
    """
    ours = project.run("run", project.write("prog.py", source), "a", stdin="Ada\n")
    command = [project.environment["VERIFYPY_PYTHON"], "prog.py", "a"]
    theirs = subprocess.run(command, cwd=project.folder, input="Ada\n", capture_output=True, text=True)
    assert (ours.returncode, ours.stdout, ours.stderr) == (theirs.returncode, theirs.stdout, theirs.stderr)


def test_run_prints_a_traceback(project):
    done = project.run("run", project.write("prog.py", "def f():\n    return {}['k']\nf()\n"))
    assert done.returncode == 1
    assert done.stderr.endswith("  File \"prog.py\", line 2, in f\n    return {}['k']\nKeyError: 'k'\n")


@pytest.mark.parametrize(
    ("stage", "text"),
    [
        ("ast", '"_type"'),
        ("symbols", "xs"),
        ("calls", "prog.pick"),
        ("goto", "pick"),
        ("ssa", "IndexError"),
        ("smt", "(check-sat)"),
    ],
)
def test_show_prints_each_stage(project, stage, text):
    done = project.run("show", stage, project.write("prog.py", PICK), "-f", "check")
    assert done.returncode == 0
    assert text in done.stdout


def test_suite_compares_verdicts_and_baselines(project):
    project.write("suite/good.py", "# expect: FAILED KeyError\n{}[1]\n")
    project.write("suite/esbmc/main.py", "assert nondet_bool() in (True, False)\n")
    project.write("suite/esbmc/test.desc", "CORE\nmain.py\n--unwind 2 --no-align-check\n^VERIFICATION SUCCESSFUL$\n")
    done = project.run("suite", "suite", "--save", "before.json")
    assert (done.returncode, "2 programs: 2 right" in done.stdout) == (0, True)
    project.write("suite/good.py", "# expect: FAILED KeyError\nbreakpoint()\n")
    assert project.run("suite", "suite").returncode == 3
    project.write("suite/good.py", "# expect: FAILED KeyError\n[][1]\n")
    done = project.run("suite", "suite", "--compare", "before.json")
    assert (done.returncode, "good.py was right and is now wrong" in done.stdout) == (1, True)
    project.write("before.json", '{"schema": 2}')
    assert "its schema is 2" in project.run("suite", "suite", "--compare", "before.json").stderr


def test_a_trace_log_can_be_summarised_and_filtered(project):
    project.write("prog.py", "total = 0\nfor i in range(50_000):\n    total += i\nassert nondet_int() != total\n")
    project.run("prog.py", "--trace-log", "log.jsonl")
    assert "prog.py:" in project.run("trace-analyze", "log.jsonl").stdout.partition("Source lines")[2]
    verdicts = project.run("trace-analyze", "log.jsonl", "--event", "verdict", "--list").stdout.splitlines()
    assert len(verdicts) == 1 and '"FAILED"' in verdicts[0]
    assert project.run("trace-analyze", "prog.py").returncode == 2


def test_version_and_completions(project):
    assert [line.split()[0] for line in project.run("--version").stdout.splitlines()] == ["verify", "bitwuzla", "z3"]
    assert "--unwind" in project.run("completions", "bash").stdout
