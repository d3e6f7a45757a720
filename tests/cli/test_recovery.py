"""An import goes on past what it cannot follow. That spoils what the skipped code could have touched, and no more."""

import operator
import textwrap

import pytest

PRELUDE = """
import native
X, Y = 1, 2
ITEMS, SPARE = [1], [1]
NESTED = {"inner": [1]}
class Box:
    size = 1
    shared = [1]
    def __init__(self): self.size = 1
    def grow(self): self.shared.append(2)
BOX = Box()
def add(): ITEMS.append(2)
def add_to(items): items.append(2)
def count(items): return len(items)
"""
CLAIMS = {
    "X": "X == 1",
    "Y": "Y == 2",
    "ITEMS": "ITEMS == [1]",
    "SPARE": "SPARE == [1]",
    "NESTED": "len(NESTED) == 1",
    "inner": "INNER == [1]",
    "BOX": "BOX.__dict__ == {'size': 1}",
    "size": "Box.size == 1",
    "shared": "SHARED == [1]",
}
CASES = [
    ("Z = native.f(X, Y)", ""),
    ("X = native.f()", "X"),
    ("X += native.n", "X"),
    ("X, Z = native.pair", "X"),
    ("native.f(ITEMS)", "ITEMS"),
    ("native.f(key=[(ITEMS,)])", "ITEMS"),
    ("native.f(*[ITEMS], **native.options)", "ITEMS"),
    ("native.f(len(ITEMS), sorted(SPARE), ITEMS[0], ITEMS[:1])", ""),
    ("native.f(NESTED)", "NESTED inner"),
    ("native.f(ITEMS.append)", "ITEMS"),
    ("native.f(add)", "ITEMS"),
    ("native.f(lambda: add_to(ITEMS))", "ITEMS"),
    ("native.f(lambda: count(ITEMS))", ""),
    ("native.f(lambda: ITEMS)", "ITEMS"),
    ("native.f(x for x in NESTED.values())", "NESTED inner"),
    ("native.f(BOX)", "BOX shared"),
    ("native.f(Box)", "BOX size shared"),
    ("native.f(Box())", "shared"),
    ("native.hook = add", "ITEMS"),
    ("if native.flag: X = 5\nelse: ITEMS.clear()", "X ITEMS"),
    ("if native.flag: Z = count(ITEMS) + sum(SPARE) + NESTED['inner'][0]", ""),
    ("if native.flag: add()", "ITEMS"),
    ("if native.flag: add_to(items=ITEMS)", "ITEMS"),
    ("if native.flag: NESTED['inner'].append(2)", "inner"),
    ("if native.flag: NESTED.get('inner').append(2)", "inner"),
    ("if native.flag: NESTED['outer'] = 1", "NESTED"),
    ("if native.flag: list(map(add_to, NESTED.values()))", "inner"),
    ("if native.flag:\n for _, items in NESTED.items(): items += [2]", "inner"),
    ("if native.flag: BOX.size = 2", "BOX"),
    ("if native.flag: Box.size = 2", "size"),
    ("if native.flag: type(BOX).size = 2", "size"),
    ("if native.flag: setattr(Box, 'size', 2)", "size"),
    ("if native.flag: BOX.grow()", "shared"),
    ("if native.flag: Box().grow()", "shared"),
    ("if native.flag: del X", "X"),
    ("if native.flag: globals()['X'] = 2", "X"),
    ("if native.flag: exec('X = 2')", " ".join(CLAIMS)),
    ("if native.flag:\n import prog\n prog.X = 2", "X"),
    ("if native.flag:\n from prog import ITEMS as alias\n alias.clear()", "ITEMS"),
    ("if native.flag:\n import heapq\n heapq.heappush(ITEMS, 0)", "ITEMS"),
    ("if native.flag: raise ValueError(len(ITEMS))", ""),
    ("alias = ITEMS if native.flag else []\nalias.append(2)", "ITEMS"),
    ("alias = NESTED[native.key]\nalias.append(2)", "inner"),
    ("for name in native.names: ITEMS.append(name)", "ITEMS"),
    ("for items in [ITEMS, NESTED['inner']]:\n if native.flag: break\n items.append(2)", "ITEMS inner"),
    ("while native.more(): X += 1", "X"),
    ("try: native.f()\nexcept OSError: X = 2", "X"),
    ("try: native.f()\nfinally: Y = 2", ""),
    ("def probe():\n native.f()\n return 1\ntry: probe()\nexcept OSError: X = 2", "X"),
    ("def probe(items):\n native.f()\n items.clear()\ntry: probe(ITEMS)\nexcept OSError: pass", "ITEMS"),
    ("with native.guard():\n native.f()\n X = 2", "X"),
    ("def setup():\n global X, Y\n X = native.f()\n Y = 2\nsetup()", "X"),
    ("def setup():\n if native.flag: return\n add()\nsetup()", "ITEMS"),
    ("def setup(items):\n def inner(): items.append(2)\n native.f(inner)\nsetup(ITEMS)", "ITEMS"),
    ("class Model(native.Base):\n def save(self): add()", "ITEMS"),
    ("class Model(native.Base):\n def save(self): return len(ITEMS)", ""),
    ("class Model:\n field = native.Field()\n other = 1\nX = Model.other", ""),
    ("@native.route\ndef late(): LATER.append(2)\nLATER = ITEMS\nlate()", "ITEMS"),
    ("from native import *", " ".join(CLAIMS)),
]


@pytest.mark.parametrize(("statement", "spoiled"), CASES)
def test_a_skipped_statement_spoils_just_what_it_could_touch(project, statement, spoiled):
    checks = "".join(f"    if n == {number}: assert {claim}\n" for number, claim in enumerate(CLAIMS.values()))
    source = f"def check(n: int):\n{checks}{PRELUDE}INNER, SHARED = NESTED['inner'], Box.shared\n{statement}\n"
    report = project.verify(source, "-f", "check")
    lines = {unknown["line"] for unknown in report["unknowns"]}
    lost = {name for line, name in enumerate(CLAIMS, 2) if line in lines or 1 in lines}
    assert (report["violations"], lost) == ([], set(spoiled.split()))


def test_what_is_skipped_is_listed_and_named_when_it_is_used(project):
    source = "import os\nPID = os.getgid()\nNEXT = PID + 1\ndef spare(n: int): 1 // n\ndef used(): return NEXT > 0"
    spare, used = (project.verify(source, "-f", name) for name in ("spare", "used"))
    assert spare["verdict"] == "FAILED"
    assert spare["assumptions"] == ["importing 'prog' succeeds, though line 2 of prog.py is not analysed: os.getgid"]
    (unknown,) = used["unknowns"]
    assert (unknown["reason"], unknown["line"], "line 2 of prog.py" in unknown["detail"]) == ("blocked", 5, True)


def test_a_script_itself_is_never_skipped(project):
    assert project.verify("import os\nos.getgid()")["verdict"] == "UNKNOWN"
    project.write("settings.py", "import os\nPID = os.getgid()\nSIZE = 2")
    assert project.verify("import settings\nassert settings.SIZE == 2")["verdict"] == "SUCCESSFUL"
    assert project.run("run", "prog.py").returncode == 3


@pytest.mark.parametrize(
    "use",
    ["TABLE['key']", "hasattr(prog, 'MAYBE')", "len(TABLE)", "for _ in TABLE: pass", "GET('key')", "Box().kind = 1"],
)
def test_no_use_of_what_is_spoiled_gives_a_verdict(project, use):
    source = f"""
        import native, prog
        TABLE = {{}}
        GET = TABLE.get
        class Box:
            kind = native.Field()
        if native.flag: MAYBE = TABLE['key'] = 1
        def f():
            {use}
    """
    assert project.verify(source, "-f", "f")["verdict"] == "UNKNOWN"


def test_only_the_inputs_that_touch_what_is_spoiled_are_cut(project):
    source = "import native\nTABLE = {}\nnative.fill(TABLE)\ndef f(n: int): return TABLE[n] if n > 5 else 1 // (n - 3)"
    assert project.verify(source, "-f", "f")["violations"][0]["call"] == "f(3)"


def test_an_import_inside_a_function_goes_on_too_and_is_taken_back(project):
    project.write("late.py", "import os, prog\nos.chmod(prog.TABLE)\nSIZE = 2")
    source = """
        TABLE = {}
        def first(n: int):
            if n > 0:
                import late
                assert late.SIZE == 2
        def second(): assert not TABLE
    """
    results = project.scan(source, "--jobs", "1")
    assert [results[name]["verdict"] for name in ("first", "second")] == ["SUCCESSFUL"] * 2


def test_an_import_that_is_sure_to_raise_is_not_assumed_to_succeed(project):
    project.write("other.py", "import os\nraise RuntimeError(os.getgid() + 1) from os.getppid()")
    assert project.verify("import other\ndef f(): pass", "-f", "f")["verdict"] != "SUCCESSFUL"


def test_a_name_that_a_model_lacks_costs_nothing_until_it_is_used(project):
    source = """
        import os, select, sqlite3, sys
        from time import pthread_getcpuclockid
        from os import *
        def spare():
            assert hasattr(os, "getgid") and not hasattr(os, "startfile") and not getattr(sys, "frozen", False)
            assert select.error is OSError and issubclass(sqlite3.IntegrityError, sqlite3.Error) and O_CREAT == 64
        def used(): pthread_getcpuclockid(1)
        def absent(): sys.pypy_version_info
    """
    results = project.scan(textwrap.dedent(source))
    assert [results[name]["verdict"] for name in ("spare", "used", "absent")] == ["SUCCESSFUL", "UNKNOWN", "FAILED"]


@pytest.mark.parametrize(
    ("claim", "verdict"), [("in (None, item)", "SUCCESSFUL"), ("is None", "UNKNOWN"), ("is item", "UNKNOWN")]
)
def test_a_weak_reference_is_followed_both_alive_and_dead(project, claim, verdict):
    source = f"""
        import weakref
        class Item: pass
        item, cache = Item(), weakref.WeakValueDictionary()
        assert cache.setdefault(1, item) is item
        assert cache.get(1) {claim} and weakref.ref(item)() {claim}
    """
    assert project.verify(source)["verdict"] == verdict


@pytest.mark.parametrize(("text", "verdict"), [("a", "SUCCESSFUL"), ("é", "UNKNOWN")])
def test_a_registered_error_handler_matters_only_where_it_is_called(project, text, verdict):
    source = f"import codecs\ncodecs.register_error('own', print)\nassert {text!r}.encode('ascii', 'own') == b'a'\n"
    assert project.verify(source)["verdict"] == verdict


@pytest.mark.parametrize("use", ["re.match('a', X)", "re.compile(X)", "''.join([X])", "collections.deque([], X)"])
def test_no_error_blames_the_class_of_a_placeholder(project, use):
    report = project.verify(f"import collections, re\nfrom absent import X\ndef f(): {use}\n", "-f", "f")
    assert report["verdict"] == "UNKNOWN"


def test_a_hash_that_is_a_placeholder_is_no_type_error(project):
    source = "from absent import n\nclass Key:\n    def __hash__(self): return n\ndef f(): return {Key(): 1}\n"
    assert project.scan(source)["f"]["verdict"] == "UNKNOWN"


def test_the_callables_of_a_modelled_module_are_those_of_cpython(project):
    names = sorted(name for name, value in vars(operator).items() if callable(value))
    source = f"import operator\nassert sorted(n for n, it in vars(operator).items() if callable(it)) == {names}\n"
    assert project.verify(source)["verdict"] == "SUCCESSFUL"
