"""`verifypy.verify` and `verifypy.scan`."""

import importlib
import json
import os
import signal
import sys
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import pytest

import verifypy
from verifypy import Verdict, VerifyError

from .conftest import write


def test_a_function_object_gives_a_call_that_fails(shop, monkeypatch):
    monkeypatch.syspath_prepend(shop)
    monkeypatch.delitem(sys.modules, "shop", raising=False)
    module = importlib.import_module("shop")
    result = verifypy.verify(module.share, int_bits=8)
    [violation] = result.violations
    assert (result.verdict, result.bounds.int_bits) == (Verdict.FAILED, 8)
    assert (violation.exception, violation.file, violation.line) == ("ZeroDivisionError", "shop.py", 2)
    with pytest.raises(ZeroDivisionError):
        eval(violation.call, vars(module))
    assert verifypy.verify(module.Basket.first).violations[0].exception == "IndexError"


def test_only_a_proof_is_true(shop):
    assert verifypy.verify("shop.py", "double")
    undecided = verifypy.verify(shop / "shop.py", "read")
    assert not undecided
    assert (undecided.verdict, undecided.unknowns[0].reason) == (Verdict.UNKNOWN, "blocked")


def test_argument_types_and_odd_file_names_reach_the_command(shop):
    write(shop / "-odd name.py", "def last(items):\n    return items[-1]\n")
    result = verifypy.verify("-odd name.py", "last", args={"items": "list[int]"})
    assert result.violations[0].inputs == (verifypy.Input("items", "[]"),)


def test_a_result_renders_in_every_format(shop):
    result = verifypy.verify("shop.py", "share")
    os.chdir(shop.parent)
    assert result.render().rstrip().endswith("VERIFICATION FAILED")
    assert json.loads(result.render("json"))["violations"] == result.data["violations"]
    assert json.loads(result.render("sarif"))["version"] == "2.1.0"
    assert all("ZeroDivisionError" in result.render(format) for format in ("markdown", "html"))


def test_what_gives_no_verdict_raises(shop, monkeypatch):
    write(shop / "broken.py", "def f(:\n")
    for arguments, options, message in [
        (["missing.py"], {}, "missing.py"),
        (["broken.py"], {}, "broken.py"),
        (["shop.py"], {"unwnd": 3}, "unwnd"),
        ([lambda: None], {}, "top level"),
    ]:
        with pytest.raises(VerifyError, match=message):
            verifypy.verify(*arguments, **options)
    monkeypatch.setenv("VERIFYPY_BINARY", str(shop / "nothing"))
    with pytest.raises(VerifyError, match="could not run"):
        verifypy.verify("shop.py")


def test_a_scan_on_an_executor_equals_the_plain_one(shop):
    plain = verifypy.scan(".", timeout=60)
    states = {result.function: result.state for result in plain}
    assert states == {"share": "issue", "double": "no-issue", "read": "blocked", "Basket.first": "issue"}
    with ThreadPoolExecutor(2) as threads:
        assert verifypy.scan(".", executor=threads, timeout=60) == plain


def test_an_executor_that_loses_every_task_loses_no_result(shop):
    class Lossy(Executor):
        def submit(self, function, /, *arguments):
            future = Future()
            future.set_exception(ConnectionError("the worker is gone"))
            return future

    assert verifypy.scan(".", executor=Lossy(), timeout=60) == verifypy.scan(".", timeout=60)


@pytest.mark.heavy
def test_a_scan_on_dask_survives_the_death_of_a_worker(shop, monkeypatch):
    from distributed import Client, LocalCluster

    plain = verifypy.scan("shop.py", timeout=60)
    # The third shard's first run names its worker and waits for it to die, so the kill lands in mid-scan.
    stand_in = f"""
        #!/bin/sh
        case "$*" in *--shard=3/*)
            if mkdir once 2>/dev/null; then
                echo $PPID >victim.new && mv victim.new victim
                while kill -0 $PPID 2>/dev/null; do sleep 0.1; done
                exit 70
            fi
        esac
        exec "{os.environ["VERIFYPY_BINARY"]}" "$@"
    """
    write(shop / "verify", stand_in)
    (shop / "verify").chmod(0o755)
    monkeypatch.setenv("VERIFYPY_BINARY", str(shop / "verify"))
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        with ThreadPoolExecutor(1) as background:
            running = background.submit(verifypy.scan, "shop.py", executor=client.get_executor(pure=False), timeout=60)
            while not Path("victim").exists() and not running.done():
                time.sleep(0.05)
            victim = int(Path("victim").read_text())
            assert victim in workers
            os.kill(victim, signal.SIGKILL)
            assert running.result() == plain


SHAPES = """
    import functools

    class Shape:
        def sides(self) -> int: return 4
        def share(self, n: int) -> int: return n // self.sides()
        @classmethod
        def make(cls, n: int) -> int: return n // cls.scale
        @property
        def half(self) -> int: return 8 // self.sides()
        scale = 1

    class Circle(Shape):
        def sides(self) -> int: return 0
        scale = 0

    def same(n: int) -> int: return n

    @functools.wraps(same)
    def inverse(n): return 1 // same(n)

    def other(n: int) -> int: return 1 // n
"""


@pytest.fixture
def shapes(shop, monkeypatch):
    write(shop / "shapes.py", SHAPES)
    monkeypatch.syspath_prepend(shop)
    yield importlib.import_module("shapes")
    del sys.modules["shapes"]


def test_that_very_object_is_verified(shapes):
    def decided(target):
        result = verifypy.verify(target)
        return result.function, bool(result)

    assert decided(shapes.inverse) == ("inverse", False)
    assert decided(shapes.same) == ("same", True)
    assert decided(shapes.Shape.make) == ("Shape.make", True)
    assert decided(shapes.Circle.make) == ("Circle.make", False)
    # That is the very object that `Shape.share` is, whose receiver is of each class that matters to it.
    assert verifypy.verify(shapes.Circle.share).violations[0].call.startswith("Circle().share")
    assert decided(shapes.Circle().share) == ("Circle.share", False)
    assert verifypy.verify(shapes.Circle.half).violations[0].call == "Circle().half"
    assert decided(shapes.Shape) == ("Shape", True)
    assert "not the given one" in verifypy.verify(shapes.Shape().sides).assumptions[-1]


def test_an_object_that_its_source_no_longer_gives_is_refused(shop, shapes):
    shapes.same, replacement = shapes.other, shapes.other
    del shapes.other
    with pytest.raises(VerifyError, match="was replaced"):
        verifypy.verify(replacement)
    write(shop / "shapes.py", SHAPES.replace("return 4", "return 5"))
    with pytest.raises(VerifyError, match="has changed"):
        verifypy.verify(shapes.Shape.sides)


def test_a_scan_lists_what_it_does_not_check(shop):
    write(shop / "script.py", "print(1)\n")
    assert [unchecked.file for unchecked in verifypy.scan("script.py").unchecked] == ["script.py"]
