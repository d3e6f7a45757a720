"""What a user sees of threads: the schedule in each format, the flags, and the replay on CPython."""

import re
import textwrap
from pathlib import Path

import pytest

LABELLED = Path(__file__).resolve().parents[2] / "regression" / "threads"
COUNTER = """
    import threading

    hits = 0

    def one():
        return 1

    def count():
        global hits
        hits += {}

    thread = threading.Thread(target=count, name="<b>")
    thread.start()
    count()
    thread.join()
    assert hits == 2
"""
PLAIN, CALLING = COUNTER.format("1"), COUNTER.format("one()")
CROSSED = """
    import threading

    a, b = threading.Lock(), threading.Lock()

    def work():
        with b:
            with a:
                pass

    threading.Thread(target=work, name="other").start()
    with a:
        with b:
            pass
"""


def test_a_lost_update_takes_one_preemption(project):
    report = project.verify(PLAIN)
    [violation] = report["violations"]
    schedule = violation["schedule"]
    assert (report["bounds"]["preemptions"], schedule["preemptions"]) == (2, 1)
    assert schedule["threads"] == ["MainThread", "<b>"]
    assert [turn["end"] for turn in schedule["turns"]] == ["preempted", "finished", "failed"]
    assert schedule["turns"][0]["place"]["line"] == 10
    assert {step["turn"] for step in violation["trace"]} == {0, 1, 2}
    assert project.verify(PLAIN, "--context-bound", "0")["verdict"] == "SUCCESSFUL"


def test_the_gil_is_kept_between_calls(project):
    assert not project.verify(PLAIN)["violations"][0]["schedule"]["is_possible_with_gil"]
    assert project.verify(CALLING)["violations"][0]["schedule"]["is_possible_with_gil"]
    proof = project.verify(PLAIN, "--gil")
    assert proof["verdict"] == "SUCCESSFUL" and "GIL" in proof["assumptions"][0]
    assert project.verify(CALLING, "--gil")["verdict"] == "FAILED"


def test_a_deadlock_says_who_holds_and_who_waits(project):
    [violation] = project.verify(CROSSED)["violations"]
    waiting = {(it["thread"], it["held_by"], it["place"]["line"]) for it in violation["schedule"]["waiting"]}
    assert (violation["rule"], waiting) == ("deadlock", {("MainThread", "other", 12), ("other", "MainThread", 7)})
    assert "other waits at prog.py:7 for a lock taken at prog.py:11, which MainThread holds" in violation["message"]


def test_a_data_race_fails_only_when_asked(project):
    harmless = PLAIN.replace("== 2", ">= 1")
    assert project.verify(harmless)["verdict"] == "SUCCESSFUL"
    [violation] = project.verify(harmless, "--data-races-check", "--replay")["violations"]
    assert (violation["rule"], violation["line"]) == ("data-race", 10)


def test_every_format_shows_the_schedule_and_the_bound(project):
    file = project.write("prog.py", PLAIN)
    shown = {name: project.run(file, "--format", name).stdout for name in ("text", "markdown", "html", "sarif")}
    assert all("preempted" in text and re.search(r'2 preemptions|"preemptions": ?2', text) for text in shown.values())
    columns = re.findall(r'class="thread" style="grid-area: 1 / (\d)">(.*?)<', shown["html"])
    assert columns == [("1", "MainThread"), ("2", "&lt;b&gt;")]


def test_only_what_is_shared_is_scheduled(project):
    alone = project.verify("import threading\nwith threading.Lock():\n    assert nondet_int() < 2**64")
    assert alone["stats"]["schedules"] == 0 and "preemptions" not in alone["bounds"]
    apart = project.verify("""
        import threading

        squares = [0] * 8

        def work(index):
            for _ in range(index):
                squares[index] += index

        threads = [threading.Thread(target=work, args=(index,)) for index in range(8)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert sum(squares) == 140
    """)
    assert (apart["verdict"], apart["stats"]["schedules"]) == ("SUCCESSFUL", 1)


def test_a_scan_searches_schedules_and_blames_no_lone_wait(project):
    source = """
        import queue, threading

        def racy() -> None:
            out = []
            threading.Thread(target=out.append, args=(1,)).start()
            out[0]

        def joined(n: int) -> None:
            out = []
            thread = threading.Thread(target=out.append, args=(n,))
            thread.start()
            thread.join()
            out[0]

        def consume() -> None:
            queue.Queue().get()
    """
    verdicts = {name: result["verdict"] for name, result in project.scan(source).items()}
    assert verdicts == {"racy": "FAILED", "joined": "SUCCESSFUL", "consume": "UNKNOWN"}


def test_run_has_threads(project):
    done = project.run("run", project.write("prog.py", textwrap.dedent(CALLING) + "print(hits)"))
    assert (done.stdout, done.returncode) == ("2\n", 0)


REPLAYED = """
    async_abba async_timeout_keeps_lock barrier_short class_singleton cond_if dict_changes_size mailbox_lost_wakeup
    meter_lost_update pool_nested pool_race queue_empty_get sleep_is_no_join to_thread_race transfer_lock_order
"""


@pytest.mark.parametrize("name", REPLAYED.split())
def test_cpython_fails_on_the_same_schedule(project, name):
    [violation] = project.json(str(LABELLED / f"{name}.py"), "--replay")["violations"]
    assert violation["replay"]["outcome"] == "confirmed", violation["replay"]


UNDECIDED = {
    "a switch inside": """
        import dataclasses, threading
        Job = dataclasses.make_dataclass("Job", ["number"])
        jobs = [Job(1), Job(2), Job(3)]
        threading.Thread(target=jobs.remove, args=(Job(1),)).start()
        jobs.remove(Job(2))
    """,
    "no way out": """
        import threading, time
        threading.Thread(daemon=True).start()
        while True:
            time.sleep(1)
    """,
    "left suspended": """
        import threading
        lock = threading.Lock()
        def items():
            with lock:
                yield 1
        next(items())
        lock.acquire()
    """,
}


@pytest.mark.parametrize("reason", UNDECIDED)
def test_what_no_schedule_shows_is_neither_proved_nor_blamed(project, reason):
    report = project.verify(UNDECIDED[reason])
    assert report["verdict"] == "UNKNOWN" and reason in report["unknowns"][0]["detail"]
