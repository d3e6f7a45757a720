"""Where every run starts, and what the engine asks about the exception that ends one.

A job other than `script` is the module `_harness.<job>`, whose `run()` reads its settings with
`host("option", name)`. A replay is the same job run concretely. Every run loads this module, so keep it small.
"""

from _prim import host, is_instance, load_model, stop_trace, type_of

from .._import import run_main
from .failures import describe
from .options import install


def main() -> None:
    """Run the job that the driver asks for."""
    job = host("option", "job")
    if host("option", "has_hooks"):
        install()
    if job == "script":
        run_main(host("option", "file"))
    else:
        load_model("_harness." + job).run()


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
    host("failure", describe(exception), [base.__name__ for base in type_of(exception).__mro__])
