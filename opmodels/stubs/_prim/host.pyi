"""What the models may ask the driver, and tell it. `symex/src/host.rs` declares the same requests.

Arguments and results are concrete. An argument of another type is a bug in the model.
"""

from typing import Any, Literal

# The set-up, which all the jobs on one module share. A model may keep these answers.

def file() -> str: ...
def is_live() -> bool:
    """Tell whether this is `verify run`, where chance, the clock and the standard streams are the real ones."""

def arguments() -> list[str]:
    """Return `sys.argv[1:]` of a live run."""

def has_hooks() -> bool:
    """Tell whether any of the next five asks for a check."""

def reads_contracts() -> bool: ...
def enforced_contracts() -> list[str]: ...
def replaced_contracts() -> list[str]: ...
def checks_overflow() -> bool: ...
def checks_nan() -> bool: ...
def overflow_bits() -> int: ...
def excuses_exceptions() -> bool:
    """Tell whether some exceptions are no findings, so that one from an import could pass for a proof."""

def imports_as_installed() -> bool:
    """Tell whether a package's own folder stays off the search path."""

def draws_on_import() -> bool:
    """Tell whether an import of the user's may read the environment, the command line and files."""

def has_arbitrary_externals() -> bool: ...
def script_path() -> list[str]:
    """Return the folder of the job's file, unless `PYTHONSAFEPATH` is set."""

def user_path() -> list[str]:
    """Return the folders of `--path` and of `PYTHONPATH`."""

def model_path() -> list[str]: ...
def library() -> dict[str, Any]:
    """Return the `Library` of `checker/src/host/library.rs`. That starts an interpreter, so ask only when needed."""

# The job. These differ between the runs that share the loaded models, so no model may keep the answers.

def entry() -> str:
    """Name the module of `_harness` that makes the run, or give `script`."""

def function() -> str: ...
def second_function() -> tuple[str, str]:
    """Return the file and the name of the function that `equiv` compares with."""

def int_bits() -> int | None: ...
def str_length() -> int: ...
def most_items() -> int: ...
def most_depth() -> int: ...
def most_calls() -> int: ...
def last_unwind() -> int:
    """Return the greatest bound on loops that the job may try."""

def types() -> dict[str, str]:
    """Return the annotations that `--args` gives."""

def needs_contract() -> bool: ...
def only_draws() -> bool:
    """Tell whether the run ends once the inputs are built."""

def test_plan() -> dict[str, Any] | None:
    """Return how pytest would run the function, if it is a test. `_tests.plans` describes the keys."""

def is_planning() -> bool:
    """Tell whether the run only serves to settle what the inputs are like. It decides nothing."""

def planned(key: str, /) -> Any:
    """Return what a planning run told under `key`, or `None`."""

# Source files

def is_file(path: str, /) -> bool: ...
def is_dir(path: str, /) -> bool: ...
def read_file(path: str, /) -> str | None:
    """Return the bytes of a file as Latin-1, or `None` if it cannot be read or is too large."""

def list_folder(path: str, /) -> list[str]:
    """Return the names in a folder, sorted."""

def absolute(path: str, /) -> str: ...
def find_module(folder: str, name: str, /) -> tuple[str, str | None, str | None] | None:
    """Return the `Form` in which a folder holds a module, the module's file, and its folder if it is a package."""

def holds_installed(folder: str, /) -> bool: ...
def placement(file: str, /) -> dict[str, Any]:
    """Return the `Placement` of `checker/src/host/placement.rs`."""

def project_path(file: str, /) -> list[str]:
    """Return the folders in which the project around a file may keep its packages."""

def source_line(file: str, line: int, /) -> str: ...
def typing_only_imports(file: str | None, /) -> list[str]:
    """Return the statements of a file's `if TYPE_CHECKING:` blocks."""

def contract_statements(file: str, line: int, /) -> list[tuple[str, list[str]]]:
    """Return the kind and the arguments of each of ESBMC's clauses in the function that starts on a line."""

def extract_calls(expression: str, callee: str, stem: str, /) -> tuple[str, list[str]]:
    """Replace each `callee(argument)` by `stem` and a number. Return the new text and the arguments."""

def lazy_implications(expression: str, /) -> str:
    """Turn each `implies(a, b)` into an expression that evaluates `b` only if `a` holds."""

def parameter_uses(file: str, line: int, name: str, /) -> list[dict[str, Any]] | None:
    """Return each `frontend::uses::Use` of the function that starts on a line, or `None` if it has no source."""

def annotated(file: str, line: int, /) -> dict[str, Any] | None:
    """Return the `frontend::Annotated` of the function that starts on a line."""

def handled_at(file: str, line: int, /) -> list[str]:
    """Return the source of each class or tuple of classes that the function around a line would catch there."""

def declared_types(file: str, line: int, module: str, folders: list[str], /) -> dict[str, Any] | None:
    """Return the `Declared` of `checker/src/inputs/sources.rs` for a function. `folders` may hold stub packages."""

def suggested_types(file: str, line: int, parameter: str, /) -> list[tuple[str, str]]:
    """Return the types that a `docstring`, a `doctest` or a `call` gives a parameter, each with that word."""

def mentions(file: str, name: str, /) -> dict[str, bool]:
    """Return the `Mentioned` of `checker/src/inputs/sources.rs` for a function or a class that a file defines."""

def stub_statements(module: str, name: str, folders: list[str], /) -> dict[str, Any] | None:
    """Return the `Stubbed` of `checker/src/inputs/sources.rs` for a name, if a folder holds a stub of its module."""

def shared_state(file: str, entry: str | None, words: list[str], /) -> dict[str, list[str]]:
    """Return the `SharedState` of `checker/src/shared_state.rs` for a function, and for the definitions in `words`."""

def is_decorated(file: str, name: str, /) -> bool:
    """Tell whether the file has a decorated definition with that qualified name."""

# The console of a live run

def write(stream: str, text: str, /) -> None: ...
def read_line() -> str: ...
def clock(is_wall: bool, /) -> int:
    """Read a clock in nanoseconds."""

def is_in_utc() -> bool:
    """Tell whether the local time zone is UTC."""

def sleep(seconds: float, /) -> None: ...

# What a run tells the driver

def tell_argument(name: str, python: str, /) -> None:
    """Telling a name again replaces its value."""

def tell_input(source: str, python: str, file: str, line: int, /) -> None: ...
def tell_feed(python: str, /) -> None: ...
def tell_deferred(reading: str, /) -> None:
    """Say that the obstacles which start with these words would go if the import could draw."""

def tell_external(obstacle: str, /) -> None:
    """Say that `--externals arbitrary` would lift the obstacles which start with these words."""

def tell_call(python: str, /) -> None: ...
def tell_failure(exception: dict[str, Any], /) -> None:
    """Describe the exception that ended the run, as `_harness.failures.describe` does."""

def tell_import_problem(kind: Literal["missing", "cycle"], module: str, chain: list[dict[str, Any]], /) -> None: ...
def tell_plan(key: str, value: object, /) -> None: ...
def tell_open_input() -> None:
    """Say that a planning run has an input whose use may tell more about it."""

def tell_choice(key: str, values: list[dict[str, Any]], /) -> None:
    """Offer values for a key of the plan, the likeliest first. One with `is_sure` needs no input to run to the end."""

def tell_misfit() -> None:
    """Say that an exception may only mean that an input is of the wrong kind."""

def tell_handled_misfit(file: str, line: int, /) -> None:
    """Say the same of an exception that the code around a line handles."""

def tell_hidden_entry(why: str, /) -> None:
    """Say why the call that failed is none that a sensible user of the public interface makes."""

def tell_no_contract() -> None: ...
def tell_contract_fault(detail: str, /) -> None: ...
def tell_raising_precondition(assumption: str, detail: str, /) -> None:
    """Say that `detail` is the fault if some input needs the assumption, and no input is left."""

def tell_contracted_name(name: str, /) -> None: ...
def tell_contracted_line(line: int, /) -> None: ...
def tell_contract_decorator(name: str, /) -> None: ...
def tell_inherited_from_library(cls: str, base: str, /) -> None: ...
def tell_module(name: str, names: list[str], is_procedure: bool, /) -> None: ...
def tell_raises(cls: str, /) -> None: ...
def tell_returns(conditions: list[str], /) -> None: ...
