"""Generates a small threaded program twice over: as Python, and as the steps that it takes."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tests.schedules.enumeration import Step, System

PRELUDE = """\
import queue, random, threading, time


class Box:
    n = 0


def same(value):
    return value


x = y = 0
box, items, table = Box(), [], {"key": 0}
a, b, changed = threading.Lock(), threading.Lock(), threading.Condition()
event, permits, inbox = threading.Event(), threading.Semaphore(PERMITS), queue.Queue(1)
"""
PLACES = {"x": "x", "y": "y", "box.n": "n", "table['key']": "item"}
"""As the program spells them, and as the steps do."""
VARIABLES = {"x": 0, "y": 0, "n": 0, "item": 0, "a": False, "b": False, "changed": False, "event": False}
VARIABLES |= {"started": 0, "settings": 0}
FLAVOURS = "lock attempt event semaphore queue condition list sleep poll".split()


@dataclass
class Code:
    lines: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def __add__(self, other: "Code") -> "Code":
        return Code(self.lines + other.lines, self.steps + other.steps)

    def indented(self) -> "Code":
        return Code(["    " + line for line in self.lines], self.steps)


def line(text: str, *steps: Step) -> Code:
    return Code([text], list(steps))


def method(effect: str = "", guard: str = "True", is_timed: bool = False, advance: str = "1") -> Step:
    """A step of a class that CPython has in Python."""
    return Step(effect, guard, is_timed, advance, opens=True, closes=True)


def guarded(head: str, test: Step, truth: str, body: Code) -> Code:
    return line(head, replace(test, advance=f"1 if {truth} else {len(body.steps) + 1}")) + body.indented()


class Writer:
    """Writes the statements of one thread, whose steps have a variable of their own."""

    def __init__(self, chance: random.Random, number: int, places: list[str], flavours: list[str]) -> None:
        self.chance, self.own, self.places, self.flavours = chance, f"r{number}", places, flavours

    def block(self, count: int, depth: int = 0) -> Code:
        return sum((self.statement(depth) for _ in range(count)), Code())

    def statement(self, depth: int) -> Code:
        kinds = ["assign", "assign", *(["branch", *self.flavours, *self.flavours] if depth < 2 else [])]
        write: Callable[[int], Code] = getattr(self, "write_" + self.chance.choice(kinds))
        return write(depth + 1)

    def place(self) -> tuple[str, str]:
        spelling = self.chance.choice(self.places)
        return spelling, PLACES[spelling]

    def write_assign(self, depth: int) -> Code:
        (target, stored), (source, read), own = self.place(), self.place(), self.own
        value = self.chance.choice(["1", "2", "3", "k"])
        load, add = Step(f"{own} = {stored}"), Step(f"{stored}, {own} = {own} + {value}, 0")
        double = Step(f"{stored}, {own} = {own} * 2 + {value}, 0")
        return self.chance.choice(
            [
                line(f"{target} = {value}", Step(f"{stored} = {value}")),
                line(f"{target} += {value}", load, add),
                line(f"{target} += same({value})", load, replace(add, opens=True)),
                line(f"{target} = {source} * 2 + {value}", Step(f"{own} = {read}"), double),
            ]
        )

    def write_branch(self, depth: int) -> Code:
        spelling, variable = self.chance.choice([self.place(), self.place(), ("k", "k")])
        test = self.chance.choice(["== 0", "> 0", "> 1", "!= k"])
        return guarded(f"if {spelling} {test}:", Step(), f"{variable} {test}", self.block(1, depth))

    def write_lock(self, depth: int) -> Code:
        lock = self.chance.choice("aab")
        body = self.block(self.chance.randint(1, 2), depth)
        if f"with {lock}:" in "".join(body.lines) and self.chance.random() < 0.9:
            return body
        enter = line(f"with {lock}:", Step(f"{lock} = True", f"not {lock}"))
        return enter + body.indented() + Code([], [Step(f"{lock} = False", closes=True)])

    def write_attempt(self, depth: int) -> Code:
        take, is_timed = "got, a = not a, True", self.chance.random() < 0.5
        step = Step(take, "not a" if is_timed else "True", is_timed, closes=True)
        body = self.block(1, depth) + line("a.release()", Step("a = False", closes=True))
        return guarded(f"if a.acquire({'timeout=1' if is_timed else 'False'}):", step, "got", body)

    def write_event(self, depth: int) -> Code:
        own = self.own
        look = method(f"{own} = settings", advance="2 if event else 1")
        sleep = method(guard=f"settings != {own}")
        setting = line("event.set()", method("event, settings = True, settings + 1"))
        return self.chance.choice(
            [
                setting,
                setting,
                line("event.clear()", method("event = False")),
                line("event.wait()", look, sleep),
                guarded("if event.is_set():", method(), "event", self.block(1, depth)),
            ]
        )

    def write_semaphore(self, depth: int) -> Code:
        enter = line("with permits:", method("permits -= 1", "permits > 0"))
        return enter + self.block(1, depth).indented() + Code([], [method("permits += 1")])

    def write_queue(self, depth: int) -> Code:
        (target, stored), own, value = self.place(), self.own, self.chance.choice("12k")
        take = method(f"{own}, inbox = inbox[0], ()", "inbox")
        get = line(f"{target} = inbox.get()", take, Step(f"{stored}, {own} = {own}, 0"))
        put = line(f"inbox.put({value})", method(f"inbox = ({value},)", "not inbox"))
        careful = guarded("if not inbox.empty():", method(), "inbox", get)
        return self.chance.choice([put, put + get, get, careful])

    def write_condition(self, depth: int) -> Code:
        take = method("changed = True", "not changed")
        sleep = method("asleep, changed = (*asleep, me), False")
        wait = line("changed.wait()", sleep, method(guard="me not in asleep"), take)
        spelling, variable = self.place()
        store = line(f"{spelling} = 1", Step(f"{variable} = 1"))
        once = guarded(f"if {spelling} == 0:", Step(), f"{variable} == 0", wait)
        again = guarded(f"while {spelling} == 0:", Step(), f"{variable} == 0", wait + Code([], [Step(advance="-4")]))
        wake_one = store + line("changed.notify()", method("asleep = asleep[1:]"))
        wake_all = store + line("changed.notify_all()", method("asleep = ()"))
        body = self.chance.choice([once, again, wake_one, wake_all, wake_all])
        return line("with changed:", take) + body.indented() + Code([], [method("changed = False")])

    def write_list(self, depth: int) -> Code:
        value = self.chance.choice("12k")
        pop = line("items.pop()", Step("items[-1]; items = items[:-1]", closes=True))
        append = line(f"items.append({value})", Step(f"items += ({value},)", closes=True))
        return self.chance.choice([append, guarded("if items:", Step(), "items", pop)])

    def write_sleep(self, depth: int) -> Code:
        return line("time.sleep(0.1)", method(guard="False", is_timed=True))

    def write_poll(self, depth: int) -> Code:
        spelling, variable = self.place()
        idle = self.chance.choice(["pass", "time.sleep(0.1)"])
        loop = Code([f"while {spelling} == 0:", "    " + idle], [Step(guard=f"{variable} != 0")])
        return self.chance.choice([loop, line(f"{spelling} = 1", Step(f"{variable} = 1"))])


@dataclass(frozen=True)
class Program:
    source: str
    flags: list[str]
    failures: dict[str, int]
    """The exceptions that it can raise within the bound, with the fewest preemptions for each."""


def generate(seed: int) -> Program:
    chance = random.Random(seed)
    count, bound = chance.choice([(1, 3), (2, 0), (2, 1), (2, 1), (2, 2), (2, 2), (2, 2), (2, 3), (3, 1), (3, 2)])
    has_gil, has_input, permits = chance.random() < 0.25, chance.random() < 0.5, chance.randint(1, 2)
    # A loop that polls is one step here, so the steps do not say where it gives up the GIL.
    flavours = chance.sample(FLAVOURS[:-1] if has_gil else FLAVOURS, 2)
    places = chance.sample(list(PLACES), chance.randint(1, 2))
    source = PRELUDE.replace("PERMITS", str(permits)) + f"k = {'random.randint(0, 2)' if has_input else 1}\n"
    main, own = Code(), Writer(chance, 0, places, flavours)
    threads, daemons, joins = [], set(), Code()
    for number in range(1, count + 1):
        body = Writer(chance, number, places, flavours).block(chance.randint(1, 4 - count // 2 - count // 3))
        source += "\n".join([f"\n\ndef work{number}():", "    global x, y", *body.indented().lines, ""])
        threads.append([Step(guard="started >= me", closes=True), *body.steps])
        fate = chance.choice(["joined"] * 8 + ["left", "daemon"])
        main += line(f"t{number} = threading.Thread(target=work{number}, daemon={fate == 'daemon'})")
        main += line(f"t{number}.start()", method("started += 1"))
        if fate == "joined":
            joins += line(f"t{number}.join()", method(guard=f"{number} not in unfinished"))
        daemons |= {number} if fate == "daemon" else set()
    main += own.block(2 if count == 1 else int(chance.random() < 0.3)) + joins
    reads = [Step("r0 = ()"), *(Step(f"r0 += ({PLACES[place]},)") for place in places)]
    main += line(
        f"seen = ({', '.join(places)}, len(items), k)", *reads, Step("seen = (*r0, len(items), k)", closes=True)
    )

    start: dict[str, Any] = {**VARIABLES, "permits": permits, "items": (), "inbox": (), "asleep": ()}
    start |= {f"r{number}": 0 for number in range(count + 1)}
    starts = [start | {"k": k} for k in (range(3) if has_input else [1])]
    outcomes = System([main.steps, *threads], daemons, starts, has_gil).outcomes(bound)
    failures = {outcome: cost for outcome, cost in outcomes.items() if isinstance(outcome, str)}
    # The sharpest claims: that nothing else can be seen, or that the rarest thing cannot.
    seen = sorted(outcomes.keys() - failures.keys())
    chance.shuffle(seen)
    seen.sort(key=outcomes.__getitem__)
    if seen and chance.random() < 0.55:
        failures["AssertionError"] = outcomes[seen.pop()]
    source += "\n".join(["\n", *main.lines, f"assert seen in {sorted(seen)}\n"])
    return Program(source, ["--context-bound", str(bound), *(["--gil"] if has_gil else [])], failures)
