"""What each style of contract means, and that `verify contracts` accounts for every contract of a file."""

import pytest


def outcomes(project, source, command="contracts"):
    """Give each function's exception or verdict, and the reason for each that is not checked."""
    survey = project.json(command, project.write("prog.py", source), "--jobs", "1", "--timeout", "60")
    found = {it["function"]: "not checked" for it in survey["unchecked"]}
    for result in survey["results"]:
        found[result["function"]] = result["violations"][0]["exception"] if result["violations"] else result["verdict"]
    return found


def documented(docstring, body="return n", parameters="n: int"):
    indented = docstring.replace("\n", "\n    ")
    return f'def f({parameters}) -> int:\n    """{indented}\n    """\n    {body}\n'


@pytest.mark.parametrize(
    ("docstring", "outcome"),
    [
        ("\npost:\n    _ == n\n\n    _ > 0", "PostconditionError"),
        ("Size.\n\npost::\n\n    _ == n\n\n    # and\n    _ > 0", "PostconditionError"),
        ("post:\n    _ == n\n    _ > 0", "PostconditionError"),
        ("post: _ == n\n_ > 0", "PostconditionError"),
        ("\npost: _ == n\n    and n > 0", "PostconditionError"),
        ("\npost: _ == n\nand n > 0", "PostconditionError"),
        ("\npost: _ == n and\n    n > 0", "PostconditionError"),
        ("\npost: _ == n\n    _ > 0", "PostconditionError"),
        ("\npost: _ == n\n    + 1", "PostconditionError"),
        ("\npost: _ > 0\n    or n <= 0", "SUCCESSFUL"),
        ("\npost: _ == n\n    It gives its argument back.", "SUCCESSFUL"),
        ("post: _ == n\n\nIt gives its argument back.", "SUCCESSFUL"),
        ("\npost:  # what callers rely on\n    _ == n", "SUCCESSFUL"),
        ("\npre: n > 0  # it's checked (see\npost: _ > 0 and '#' != '('", "SUCCESSFUL"),
        ("\nContract:\n    pre: n > 0\n    post: _ > 1", "PostconditionError"),
        ("\nArgs:\n    n: any\n    post: _ > 0", "PostconditionError"),
        ("\npost: implies(n != 0, implies(n > 0, 1 // n >= 0))", "SUCCESSFUL"),
        ("\npost: 1 // n < 5\nraises: ZeroDivisionError", "PostconditionError"),
        ("\npost: _ > 0\nraises: AssertionError", "PostconditionError"),
    ],
)
def test_a_docstring_is_read_to_its_end(project, docstring, outcome):
    assert outcomes(project, documented(docstring)) == {"f": outcome}


@pytest.mark.parametrize(
    "docstring",
    [
        "\nArgs:\n    pre: prefix",
        "\nArgs:\n    pre: the pre-release (or none\n    post: str",
        "\nParameters\n----------\npre : str\n    A prefix.\npost : str, optional",
        "\npre: what goes in front",
        "\npost: it is sent to the server",
        "\npost: n is sorted",
    ],
)
def test_prose_hides_no_bug_from_a_scan(project, docstring):
    source = documented(docstring, "return 1 // n", "n: int, pre: str")
    assert outcomes(project, source, "scan") == {"f": "ZeroDivisionError"}


def test_a_broken_docstring_spoils_only_its_own_function(project):
    source = documented("post: _ >") + "def g(n: int):\n    return n\n"
    assert outcomes(project, source, "scan") == {"f": "UNKNOWN", "g": "SUCCESSFUL"}


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (documented("pre: m > 0"), "NameError"),
        (documented("pre: n == 0 or m > 0"), "NameError"),
        (documented("post: _ > m"), "NameError"),
        (documented("pre: n is positive"), "`positive` is no parameter"),
        (documented("pre: n.lenght > 0"), "no input meets it"),
        ("import deal\n@deal.pre(lambda n: n > 0)\ndef f(n: int, k: int): pass\n", "TypeError"),
        ("import icontract\n@icontract.ensure(lambda m: m > 0)\ndef f(n: int): pass\n", "takes `m`"),
    ],
)
def test_a_condition_that_cannot_be_evaluated_is_a_diagnostic(project, source, complaint):
    assert complaint in project.json("contracts", project.write("prog.py", source))["error"]["message"]


def test_a_precondition_may_raise_on_some_inputs(project):
    source = documented("pre: rest[0] > 0 and n > 0", "return 1 // rest[0]", "n: int = None, *rest: int")
    assert outcomes(project, source) == {"f": "SUCCESSFUL"}


def test_an_invariant_of_deal_is_tried_after_earlier_calls(project):
    source = "import deal\n@deal.inv(lambda it: it.n < 3)\nclass C:\n    n = 0\n    def add(self): self.n += 1\n"
    assert outcomes(project, source)["C.add"] == "InvContractError"


def test_a_contract_that_cpython_does_not_check_cannot_be_caught(project):
    source = '''
        from verifypy import pure, requires

        def documented(n: int):
            """pre: n > 0"""

        @requires("n > 0")
        def decorated(n: int): ...

        class Positive:
            def __init__(self, n: int):
                """pre: n > 0"""
                self.n = n

        @pure
        def catches(n: int):
            try:
                documented(n)
            except Exception:
                pass

        @pure
        def catches_a_real_one(n: int, given: Positive):
            try:
                decorated(n)
            except AssertionError:
                return 1 // given.n
    '''
    found = outcomes(project, source)
    assert (found["catches"], found["catches_a_real_one"]) == ("PreconditionError", "SUCCESSFUL")


def test_a_frame_covers_all_of_the_users_state(project):
    project.write("other.py", "TABLE = []\ncount = 0\ndef bump():\n    global count\n    count += 1\n")
    source = """
        import logging
        import other
        from other import TABLE, bump
        from verifypy import assigns, pure

        class Settings:
            calls = 0

            @pure
            def through_type(self): type(self).calls += 1

        @pure
        def through_module(n: int): other.count = n
        @pure
        def through_function(): bump()
        @pure
        def in_a_generator(xs: list[int]):
            yield xs.append(1)
        def remember(n, seen=[]): seen.append(n)
        @pure
        def through_default(n: int): remember(n)
        @assigns("TABLE")
        def allowed_under_another_name(n: int): other.TABLE.append(n)
        @pure
        def only_reads(n: int): return logging.getLogger("a").debug(other.count + Settings.calls)
    """
    found = outcomes(project, source)
    assert (found.pop("allowed_under_another_name"), found.pop("only_reads")) == ("SUCCESSFUL", "SUCCESSFUL")
    assert list(found.values()) == ["FrameError"] * 5


@pytest.mark.parametrize("decorator", ["", "@invariant(lambda self: self.n >= 0)"])
def test_an_invariant_holds_around_every_kind_of_method(project, decorator):
    source = f'''
        import contextlib, dataclasses
        from verifypy import invariant

        {decorator}
        class Account:
            """{"" if decorator else "inv: self.n >= 0"}"""
            def __init__(self): self.n = 0
            async def awaited(self): self.n = -1
            def midway(self):
                self.n -= 1
                yield
                self.n += 1
            async def stepped(self):
                yield
                self.n = -1
            @contextlib.contextmanager
            def managed(self):
                yield
                self.n = -1

        class Child(Account):
            def steal(self): self.n = -1

        @dataclasses.dataclass
        class Record(Account):
            n: int
    '''
    found = outcomes(project, source)
    broken = ["Account.awaited", "Account.midway", "Account.stepped", "Account.managed", "Child.steal", "Record"]
    assert [found[name] for name in broken] == ["InvariantError"] * len(broken)
    assert found["Account.__init__"] == "SUCCESSFUL"


def test_a_generator_that_keeps_the_invariant_is_proved(project):
    source = """
        from verifypy import invariant, pure

        @invariant("self.n >= 0")
        class Counter:
            def __init__(self): self.n = 0
            def count(self):
                self.n -= 1
                self.n += 2
                return (yield self.n)

        @pure
        def abandon():
            next(Counter().count())
            steps = Counter().count()
            next(steps)
            try:
                steps.send(5)
            except StopIteration as stop:
                assert stop.value == 5
    """
    assert set(outcomes(project, source).values()) == {"SUCCESSFUL"}


def test_a_contract_stays_with_the_name_that_it_was_given(project):
    source = """
        from verifypy import ensures, requires

        @ensures(lambda result: result >= 0)
        def loose(n: int): return n

        strict = requires(lambda n: n >= 0)(loose)
    """
    assert outcomes(project, source) == {"loose": "PostconditionError", "strict": "SUCCESSFUL"}


def test_a_condition_leaves_an_iterator_its_items(project):
    source = '''
        from collections.abc import Iterator
        from verifypy import ensures, requires

        @requires(lambda xs: all(x >= 0 for x in xs))
        def invert(xs: Iterator[int]): return [1 // x for x in xs]

        @ensures(lambda result: all(x > 0 for x in result))
        def ones(): yield 1

        def total():
            """post: _ == 1"""
            return sum(ones())
    '''
    assert outcomes(project, source) == {"invert": "ZeroDivisionError", "ones": "SUCCESSFUL", "total": "SUCCESSFUL"}


def test_inherited_methods_are_verified_for_each_subclass(project):
    project.write(
        "shapes.py",
        '''
        class Shape:
            def scale(self) -> int: return 1
            def area(self, n: int) -> int:
                """post: _ >= 0"""
                return abs(n) * self.scale()
            def grow(self, n: int) -> int:
                """
                pre: n > 0
                post: _ > 0
                """
                return n
        ''',
    )
    source = """
        from shapes import Shape

        class Mirrored(Shape):
            def scale(self) -> int: return -1
            def grow(self, by: int) -> int: return by - 1
    """
    assert outcomes(project, source) == {"Mirrored.area": "PostconditionError", "Mirrored.grow": "PostconditionError"}


def test_what_is_not_verified_is_named(project):
    source = '''
        import abc, functools
        from icontract import DBC, ensure, invariant, ensure as promises

        @functools.singledispatch
        def size(n: str): return 0

        @size.register
        @ensure(lambda result: result >= 0)
        def _(n: int): return n

        @size.register
        def _(n: bytes): return 0

        def outer(n: int):
            @promises(lambda result: result >= 0)
            def aliased(k: int): return k

            def documented(k: int):
                """post: _ >= 0"""

            @functools.cache
            def plain(k: int): return k

            class Local:
                """inv: False"""

            return aliased(n) + documented(n) + plain(n)

        class Sized(DBC):
            @abc.abstractmethod
            @ensure(lambda result: result >= 0)
            def size(self) -> int: ...

        @invariant(lambda self: len(self) < 9)
        class Small(list[int]):
            def __init__(self): pass
    '''
    nested = dict.fromkeys([f"outer.<locals>.{name}" for name in ("aliased", "documented", "Local")], "not checked")
    named = {"_": "UNKNOWN", "Sized.size": "not checked", "Small": "not checked", "Small.__init__": "SUCCESSFUL"}
    assert outcomes(project, source) == nested | named


def test_a_file_whose_contracts_are_all_nested_is_not_proved(project):
    source = 'def outer():\n    def inner():\n        """post: False"""\n    inner()\n'
    assert outcomes(project, source) == {"outer.<locals>.inner": "UNKNOWN"}


def test_a_method_that_icontract_leaves_unchecked_gets_a_warning(project):
    source = """
        import icontract

        @icontract.invariant(lambda self: True)
        class Account:
            def __init__(self): pass

        class Child(Account):
            def steal(self): pass
    """
    [result] = project.json("contracts", project.write("prog.py", source), "-f", "Child.steal")["results"]
    assert "subclasses of DBC" in result["warnings"][0]
