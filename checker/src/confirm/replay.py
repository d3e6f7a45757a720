"""Runs one counterexample on CPython. The request comes on standard input, and `[outcome, detail]` goes out.

The audit hook keeps an honest program from writing files or reaching the network. It is no sandbox; bubblewrap is.
"""

import builtins
import dis
import errno
import importlib
import json
import os
import random
import re
import resource
import runpy
import sys
import time
import traceback
import types
from collections.abc import Callable
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

SCALARS = ("int", "bool", "float", "complex", "str", "char", "bytes")
CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
DENIED_EVENTS = (
    "socket.connect", "socket.bind", "socket.send", "socket.get",
    "subprocess.", "shutil.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.kill", "os.remove",
    "os.rename", "os.mkdir", "os.rmdir", "os.chmod", "os.chown", "os.link", "os.symlink", "os.truncate", "os.utime",
)  # fmt: skip
DENIED_ERRORS = (errno.EROFS, errno.ENETUNREACH)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

request = json.load(sys.stdin)
feed: list[str] = request["feed"][::-1]
denials: list[str] = []
survived: list[str] = []
"""The denials that the import went on from."""
answer = os.fdopen(os.dup(1), "w")


class Diverged(BaseException):
    """The run left the path of the counterexample."""


def deny(event: str, arguments: tuple[Any, ...]) -> None:
    if event.startswith(DENIED_EVENTS) or (event == "open" and arguments[2] & WRITING):
        denials.append(event)
        raise PermissionError(f"{event} is denied during a replay")


def take(*_arguments: object) -> Any:
    if not feed:
        raise Diverged("it drew more values than the counterexample has")
    return eval(feed.pop())


def is_maker(value: object) -> bool:
    return callable(value) and not isinstance(value, type)


def nondet_list(max_size: Any = None, elem_type: Any = None) -> Any:
    make = max_size if callable(max_size) else elem_type
    return [make() for _ in range(take())] if is_maker(make) else take()


def nondet_dict(max_size: Any = None, key_type: Any = None, value_type: Any = None) -> Any:
    make_key, make_value = (max_size, key_type) if callable(max_size) else (key_type, value_type)
    if not is_maker(make_key) or not is_maker(make_value):
        return take()
    entries: dict[Any, Any] = {}
    for _ in range(take()):
        entries.setdefault(make_key(), make_value())
    return entries


def assume(condition: object) -> None:
    if not condition:
        raise Diverged("an assumption does not hold")


def check(condition: object = False, message: object = "") -> None:
    if not condition:
        raise AssertionError(message)


INTRINSICS: dict[str, Callable[..., Any]] = {f"nondet_{kind}": take for kind in SCALARS}
INTRINSICS |= {"nondet_list": nondet_list, "nondet_dict": nondet_dict}
INTRINSICS |= {f"__VERIFIER_{name}": function for name, function in (*INTRINSICS.items(), ("assume", assume))}
INTRINSICS |= {"__ESBMC_assume": assume, "__ESBMC_assert": check, "__ESBMC_unreachable": check}


def supply_intrinsics(source: str) -> None:
    vars(builtins).update(INTRINSICS, input=take)
    for owner in re.findall(r"\bclass +_*(\w+)", source):
        vars(builtins).update({f"_{owner}{name}": function for name, function in INTRINSICS.items()})
    for name in ("esbmc", "_sv_verifier", "verifypy"):
        try:
            module = importlib.import_module(name)
        except ImportError:
            module = sys.modules[name] = types.ModuleType(name)
        vars(module).update(INTRINSICS, assume=assume)
    if any(f"def {name}" in source for name in INTRINSICS):
        sys.settrace(lambda frame, *_: swap_empty_functions if frame.f_code.co_name == "<module>" else None)


def swap_empty_functions(frame: types.FrameType, _event: str, _argument: object) -> Any:
    """Before each line of a module, replace the intrinsics that it has declared with an empty body."""
    for name, intrinsic in INTRINSICS.items():
        code = getattr(frame.f_globals.get(name), "__code__", None)
        if code and not code.co_names and returns_none(frame.f_globals[name]):
            frame.f_globals[name] = intrinsic
    return swap_empty_functions


def returns_none(function: Any) -> bool:
    steps = [(step.opname, step.argval) for step in dis.get_instructions(function) if step.opname != "NOP"]
    return steps[1:] == [("RETURN_CONST", None)]


def supply_chance() -> None:
    """Feed the three draws from which `random` derives the rest, to every generator that has no seed."""
    cls: Any = random.Random
    seed = cls.seed

    def note_seed(self: Any, a: Any = None, version: int = 2) -> None:
        self.is_seeded = a is not None
        seed(self, a, version)

    def fed_unless_seeded(real: Callable[..., Any]) -> Callable[..., Any]:
        return lambda self, *arguments: real(self, *arguments) if getattr(self, "is_seeded", False) else take()

    cls.seed = note_seed
    for generator in (cls, random.SystemRandom):
        for name in ("random", "getrandbits", "_randbelow"):
            setattr(generator, name, fed_unless_seeded(getattr(generator, name)))
    if any(source == "os.urandom()" for source, _ in request["inputs"]):
        vars(os)["urandom"] = vars(random)["_urandom"] = take
    for name in ("seed", "random", "getrandbits"):
        setattr(random, name, getattr(vars(random)["_inst"], name))


def read_clock(real: Callable[[], Any] = time.time) -> Any:
    """The analysis has no reading for a test library, nor for an import whose reading the failure does not need."""
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
    modules = [frame.f_globals.get("__name__", "").partition(".")[0] for frame in frames]
    is_importing = any(frame.f_code.co_name == "_load_unlocked" for frame in frames)
    sites = {(Path(file).name, line) for file, line in request["sites"] if file}
    is_drawn = any((Path(frame.f_code.co_filename).name, frame.f_lineno) in sites for frame in frames)
    # An installed module's import draws nothing, even on a line that a later call draws on.
    body = next((Path(frame.f_code.co_filename) for frame in frames if frame.f_code.co_name == "<module>"), Path())
    is_drawn = is_drawn and not any(body.is_relative_to(site) for site in request["search"]["library"]["installed"])
    return real() if modules[1] in ("hypothesis", "_pytest") or (is_importing and not is_drawn) else take()


def fed_clock(name: str) -> Callable[[], Any]:
    return lambda: read_clock(getattr(time, name))


def supply_clocks() -> None:
    # These bind the real clocks as they are imported, so that their own readings take nothing from the feed.
    for name in ("threading", "queue", "logging"):
        importlib.import_module(name)
    clocks = sys.modules["time"] = types.ModuleType("time")
    vars(clocks).update(vars(time), sleep=lambda seconds: time.sleep(0 if 0 <= seconds < 9e9 else seconds))
    vars(clocks).update({clock + unit: fed_clock(clock + unit) for clock in CLOCKS for unit in ("", "_ns")})
    vars(clocks).update(
        gmtime=lambda seconds=None: time.gmtime(read_clock() if seconds is None else seconds),
        localtime=lambda seconds=None: time.localtime(read_clock() if seconds is None else seconds),
        ctime=lambda seconds=None: time.ctime(read_clock() if seconds is None else seconds),
        asctime=lambda *fields: time.asctime(*fields or [time.localtime(read_clock())]),
        strftime=lambda form, *fields: time.strftime(form, *fields or [time.localtime(read_clock())]),
    )
    if request["reads_clock"]:
        # The native `datetime` asks the system, so the library's own version in Python takes its place.
        dates = sys.modules["datetime"] = importlib.import_module("_pydatetime")
        vars(dates)["_time"] = types.SimpleNamespace(
            **vars(time) | {"time": lambda: read_clock(time.time_ns) // 1000 / 1e6}
        )


def set_path(file: Path) -> None:
    """Search as `opmodels/product/_import` does."""
    search = request["search"]
    place, library = search["placement"], search["library"]
    is_packaged = request["is_imported"] and ("." in place["name"] or place["is_package"] or place["is_installed"])
    first, last = search["script"], [*search["project"]]
    own = [os.path.abspath(place["root"])]
    if is_packaged:
        first = [] if place["is_installed"] else own
        last += [] if place["inner_root"] is None else [os.path.abspath(place["inner_root"])]
        last += [] if request["imports_as_installed"] else [str(file.parent)]
    first += search["user"]
    if is_packaged and place["is_installed"]:
        sites = [index for index, folder in enumerate(sys.path) if folder in library["sites"]]
        sys.path.insert(min(sites, default=len(sys.path)), own[0])
    # The packages may be those of another version's interpreter.
    installed = library["installed"] + [os.path.dirname(path) for path in library["mapped"].values()]
    if any(site not in sys.path for site in library["sites"]):
        sys.path += installed
    # A model only stands in here for a module that is not installed.
    sys.path[:] = first + sys.path + last + search["models"]
    sys.meta_path.insert(0, Preloaded())


class Preloaded:
    """Hides the modules that this script has imported until the program finds the same files. It may have its own."""

    def __init__(self) -> None:
        self.modules = {}
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if spec and spec.name == name and spec.has_location and "." not in name and name != "encodings":
                self.modules[name] = sys.modules.pop(name)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name) if name in self.modules else None
        if spec and spec.origin == self.modules[name].__file__:
            spec.loader = self
        elif spec:
            for inner in [each for each in sys.modules if each.startswith(name + ".")]:
                del sys.modules[inner]
        return spec

    def create_module(self, spec: Any) -> types.ModuleType:
        return self.modules[spec.name]

    def exec_module(self, module: types.ModuleType) -> None:
        """It has run already."""


def run(file: Path) -> None:
    if not request["is_imported"]:
        runpy.run_path(str(file), run_name="__main__")
        return
    name = request["search"]["placement"]["name"]
    spec = find_spec(name) if file.suffix == ".py" and "." not in file.stem and name not in sys.modules else None
    is_importable = spec is not None and Path(spec.origin or "").parent.resolve() == file.parent.resolve()
    if is_importable or getattr(sys.modules.get(name), "__file__", None) == str(file):
        scope = vars(importlib.import_module(name))
    else:
        scope = runpy.run_path(str(file), run_name=name)
    survived.extend(denials)
    eval(request["call"] or "None", scope)


def judge(error: BaseException | None) -> tuple[str, str]:
    is_expected = type(error).__name__ == request["exception"]
    if denials[len(survived) if is_expected else 0 :] or (isinstance(error, OSError) and error.errno in DENIED_ERRORS):
        return "blocked", f"it was denied {denials[0] if denials else error}"
    if error is None or (isinstance(error, SystemExit) and error.code in (None, 0)):
        return "refuted", "it raised nothing"
    name = type(error).__name__
    if is_expected:
        return "confirmed", f"it raised {name}"
    if isinstance(error, Diverged | ImportError | MemoryError):
        return "inconclusive", f"{name}: {error}"
    return "refuted", f"it raised {name}"


def conclude(error: BaseException | None, doubt: str | None = None) -> NoReturn:
    outcome, detail = judge(error)
    if doubt and outcome == "refuted":
        outcome, detail = "inconclusive", f"{detail}, but {doubt}"
    json.dump((outcome, detail), answer)
    answer.flush()
    os._exit(0)


def supply_scheduler(source: str) -> Any:
    """Load `replay_threads.py`, if anything may wait."""
    if not request["turns"] and request["exception"] != "Deadlock" and "asyncio" not in f"{source} {request['call']}":
        return None
    module = types.ModuleType("replay_threads")
    exec(request["scheduler"], vars(module))
    return module.install(request, conclude)


def main() -> None:
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    file = Path(request["file"]).absolute()
    source = file.read_text(errors="replace")
    scheduler = supply_scheduler(source)
    supply_intrinsics(source)
    supply_chance()
    supply_clocks()
    sys.argv = [request["file"]]
    outside: dict[str, Any] = {}
    exec(request["outside"], outside)
    set_path(file)
    for limit, most in ((resource.RLIMIT_AS, request["memory"]), (resource.RLIMIT_FSIZE, 0), (resource.RLIMIT_CORE, 0)):
        if not 0 <= resource.getrlimit(limit)[1] < most:
            resource.setrlimit(limit, (most, most))
    sys.addaudithook(deny)
    try:
        outside["supply_outside"](request["inputs"], file)
        run(file)
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code not in (None, 0):
            conclude(error, scheduler and scheduler.doubt)
    if scheduler:
        scheduler.finish()
    conclude(None)


main()
