"""A scan leaves nothing out in silence: files, functions, comments, baselines, settings and flags."""

import json
import resource
import subprocess

import pytest

BUG = "def f(n: int):\n    return 1 // n\n"
FINE = "def g(n: int):\n    return n\n"


def git(project, *words, folder="."):
    subprocess.run(["git", "-C", project.folder / folder, *words], check=True, capture_output=True)


def scanned(survey):
    return sorted({result["file"] for result in survey["results"]})


def left_out(survey):
    return {each["function"] or each["file"]: each["reason"] for each in survey["unchecked"]}


def warnings(survey):
    every = [survey, *survey["results"]]
    return [(warning["rule"], warning["message"]) for each in every for warning in each.get("warning_details", [])]


def test_every_function_has_a_result_or_a_reason(project):
    source = """
        import abc, functools, typing
        half = lambda n=2: 1 // n
        HANDLERS = {"a": lambda n: 1 // n, "b": lambda: None, str: lambda n: 1 // n}

        def outer(xs: list[int]):
            def called(): return 1
            def returned(n: int): return 1 // n
            return sorted(xs, key=lambda x: -x), called(), returned

        @functools.singledispatch
        def show(x: int): return x
        @show.register(str)
        def _(x: str): return x[0]
        @show.register(bytes)
        def _(x: bytes): return x

        @typing.overload
        def pick(x: int) -> int: ...
        def pick(x: int): return x

        if abc is None:
            def either(): return 1 // 0
        else:
            def either(): return 1

        class Shape(abc.ABC):
            @abc.abstractmethod
            def area(self): raise NotImplementedError
            @abc.abstractmethod
            def scale(self, n: int): return 1 // n
    """
    survey = project.json("scan", project.write("prog.py", source))
    assert [(result["function"], result["state"]) for result in survey["results"]] == [
        ("half", "issue"),
        ("HANDLERS['a']", "issue"),
        ("HANDLERS['b']", "no-issue"),
        ("<lambda>", "unsupported"),
        ("outer", "no-issue"),
        ("outer.<locals>.returned", "unsupported"),
        ("show", "no-issue"),
        ("_", "unsupported"),
        ("_", "no-issue"),
        ("pick", "no-issue"),
        ("either", "no-issue"),
        ("Shape.scale", "unsupported"),
    ]
    assert list(left_out(survey)) == ["outer.<locals>.<lambda>", "pick", "either", "Shape.area"]


@pytest.mark.parametrize("form", ["text", "markdown", "html", "sarif"])
def test_every_format_names_what_is_left_out(project, form):
    project.write("a.py", FINE)
    project.write("script.py", "1 // 0\n")
    assert "script.py" in project.run("scan", ".", "--format", form).stdout


def test_git_decides_what_is_ignored(project):
    project.write(".gitignore", "app/\n")
    project.write("repo/.gitignore", "lib/\n*_gen.py\n!kept_gen.py\n")
    project.write("repo/.ignore", "app\n")
    names = ["app/a.py", "kept_gen.py", "lib/tracked.py", "lib/loose.py", "x_gen.py", "mine.py", ".tox/t.py"]
    for name in names:
        project.write(f"repo/{name}", FINE)
    git(project, "init", "-q", folder="repo")
    git(project, "add", "-f", "lib/tracked.py", folder="repo")
    project.write("repo/.git/info/exclude", "mine.py\n")
    survey = project.json("scan", "repo")
    assert scanned(survey) == [f"repo/{name}" for name in names[:3]]
    assert sorted(left_out(survey)) == sorted(["repo/.tox", *(f"repo/{name}" for name in names[3:6])])


def test_a_folder_that_is_named_is_scanned_though_it_is_ignored(project):
    project.write("env/.gitignore", "*\n")
    project.write("env/lib/pkg/__init__.py", BUG)
    assert project.json("scan", "env/lib/pkg")["verdict"] == "FAILED"


def test_exclude_applies_to_named_files(project):
    project.write("pyproject.toml", '[tool.verifypy]\nexclude = ["tests", "*_pb2.py", "./shop/cart.py"]\n')
    names = [project.write(name, BUG) for name in ("api_pb2.py", "shop/cart.py", "tests/helpers.py")]
    survey = project.json("scan", *names)
    assert (survey["verdict"], survey["results"], list(left_out(survey)), warnings(survey)) == (
        "SUCCESSFUL",
        [],
        names,
        [],
    )


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('exclude = ["gone"]', "`gone`"),
        ('functions."shop.cart.bda".skip = true', "`shop.cart.bda`"),
        ('functions."cart.f".args = { m = "int" }', "`m`"),
        ('args = { m = "int" }', "`m`"),
        ('allowed-exceptions = ["KeyErorr"]', "`KeyErorr`"),
        ('exclude = ["other.py"]', None),
        ('functions."other.g".args = { n = "bool" }', None),
        ('allowed-exceptions = ["KeyError"]', None),
    ],
)
def test_a_setting_that_matches_nothing_in_the_project_is_a_warning(project, setting, said):
    project.write("shop/cart.py", BUG)
    project.write("other.py", FINE)
    project.write("pyproject.toml", f"[tool.verifypy]\n{setting}\n")
    found = warnings(project.json("scan", "shop"))
    assert [rule for rule, message in found if said in message] == ["unmatched-setting"] if said else found == []


@pytest.mark.parametrize(
    ("name", "state"),
    [("json.JSONDecodeError", "no-issue"), ("builtins.ValueError", "no-issue"), ("yaml.JSONDecodeError", "issue")],
)
def test_an_allowed_class_may_be_dotted_and_is_an_assumption(project, name, state):
    result = project.scan("import json\ndef f():\n    json.loads('')\n", "--allow", name)["f"]
    assert (result["state"], f"{name} is allowed" in result["assumptions"]) == (state, state == "no-issue")


@pytest.mark.parametrize(
    ("comment", "rules"),
    [
        ("# verify: ignore", []),
        ("# verify: ignore[none-use, attribute-error, key-error]", []),
        ("# verify: ignore[none-use]", ["attribute-error", "key-error"]),
        ("# verify: ignore[attribute-error,key-error]", ["none-use"]),
        ("; '# verify: ignore'", ["key-error", "none-use"]),
    ],
)
def test_a_comment_silences_only_its_rules(project, comment, rules):
    result = project.scan(f"def f(n: int):\n    {{0: None, 1: 1, 2: 'a'}}[n].upper()  {comment}\n")["f"]
    assert sorted(violation["rule"] for violation in result["violations"]) == rules
    assert ("the comment at prog.py:2 silences a failure" in result["assumptions"]) == comment.startswith("#")


def test_a_comment_that_silences_nothing_is_a_warning(project):
    source = """
        def f(n: int, xs: list[int]):
            n + 1  # verify: ignore
            1 // n  # verify: ignore[division-by-zero, key-error]
            xs[0]  # verify: ignore[index-eror]

        def g(n: int):
            return n + 1  # verify: ignore[none-use]

        def caller():
            g(None)
    """
    assert [message for _, message in warnings(project.json("scan", project.write("prog.py", source)))] == [
        "this comment silences nothing",
        "this comment silences no `key-error`",
        "`index-eror` is no rule, so it silences nothing",
    ]


def test_a_baseline_hides_no_new_caller(project):
    project.scan(BUG, "--write-baseline", "known.json")
    results = project.scan(BUG + "def new():\n    f(0)\n", "--baseline", "known.json")
    assert [result["state"] for result in results.values()] == ["no-issue", "issue"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_of_version_1_still_opens(project, encoding):
    finding = {"file": "prog.py", "function": "f", "rule": "division-by-zero", "exception": "ZeroDivisionError"}
    stored = {"schema": 1, "findings": [{**finding, "source": "return 1 // n", "count": 1}]}
    (project.folder / "known.json").write_text(json.dumps(stored), encoding=encoding)
    survey = project.json("scan", project.write("prog.py", BUG + "def old():\n    f(0)\n"), "--baseline", "known.json")
    assert survey["verdict"] == "SUCCESSFUL" and "version 1" in survey["notes"][0]


def test_a_baseline_shows_a_lost_proof(project):
    undecided = "def u():\n    breakpoint()\n"
    project.scan(undecided + FINE, "--write-baseline", "known.json")
    assert project.run("scan", "prog.py", "--baseline", "known.json").returncode == 0
    project.write("prog.py", undecided + FINE.replace("return n", "breakpoint()"))
    assert project.run("scan", "prog.py", "--baseline", "known.json").returncode == 3


def test_sarif_stays_within_the_limits_of_github(project):
    project.write("a.py", "def f(n: int):\n    for i in range(3000):\n        a = b = c = i\n    return 1 // n\n")
    (result,) = json.loads(project.run("scan", "a.py", "--format", "sarif").stdout)["runs"][0]["results"]
    texts = [step["location"]["message"]["text"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]
    assert len(texts) == 1000 and "c = 2999" in texts[-5:] and any("left out" in text for text in texts)


@pytest.mark.parametrize("command", ["a.py -f g", "scan a.py", "contracts a.py", "tests a.py", "equiv a.py:g a.py:g"])
def test_every_command_notes_the_flags_of_esbmc(project, command):
    project.write("a.py", 'def g(n: int):\n    """post: True"""\n    return n\n')
    done = project.run(*command.split(), "--no-slice", "--unwind", "0")
    said = done.stdout + done.stderr
    assert (done.returncode, said.count("--no-slice"), said.count("in ESBMC it means no bound")) == (0, 1, 1)


def test_solvers_start_under_a_limit_on_address_space(project):
    project.write("a.py", "def f(a: int, b: int):\n    assert a + b != 123456789012345 or a - b != 99999999999\n")
    limit = 1500 << 20
    process = project.start(
        "a.py", "-f", "f", "--z3", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    )
    assert process.communicate()[0].endswith("VERIFICATION FAILED\n")
