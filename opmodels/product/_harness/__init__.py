"""Where every run starts, and what the engine asks about the exception that ends one.

An entry other than `script` is the module `_harness.<entry>`, whose `run()` asks `_prim.host` for its settings. A
replay is the same entry run concretely. Every run loads this module, so keep it small.
"""

from _prim import host, is_instance, load_model, stop_trace

from .._import import run_main
from .failures import describe, judges
from .options import install

_has_hooks = False


def prepare() -> None:
    """Do what all the runs on a module's functions would do alike. The engine keeps the outcome if it can."""
    _install_hooks()
    load_model("_harness.targets").module_of(host.file())


def focus() -> None:
    """Do what all the fuzzed runs of one job would do alike."""
    _install_hooks()
    if host.entry() == "function":
        load_model("_harness.targets").find_ahead(host.file(), host.function())


def main() -> None:
    """Run the entry that the driver asks for, whether or not `prepare` has run."""
    _install_hooks()
    entry = host.entry()
    if entry == "script":
        run_main(host.file())
    else:
        load_model("_harness." + entry).run()
        if host.is_planning() and not host.only_draws():
            load_model("_harness.untyped").note_completion()


def _install_hooks() -> None:
    global _has_hooks
    if not _has_hooks and host.has_hooks():
        _has_hooks = True
        install()


def is_failure(exception: BaseException) -> bool:
    """Tell whether an uncaught exception is a failure. `sys.exit(0)` is not."""
    if not is_instance(exception, SystemExit):
        return True
    code = exception.code  # type: ignore[attr-defined]
    if code is None:
        return False
    return not is_instance(code, int) or code != 0


def report(exception: BaseException) -> None:
    """Tell the driver about the exception that ended a concrete run."""
    stop_trace()
    for judge in judges.values():
        judge(exception)
    host.tell_failure(describe(exception))
