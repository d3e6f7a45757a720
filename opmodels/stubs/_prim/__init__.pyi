"""The primitives that the engine gives to operational models. All arguments are positional.

Models run on the same evaluator as the user's code, so any value may be symbolic or a union, and both arms of an
`if` may run and then merge. Their loops never count against `--unwind`, and their frames never show in a trace.

**Builtins.** `_builtins/*.py` defines them, one module per topic, each loaded when one of its names is first
needed. A module's `__all__` lists the builtins that it provides. A name that a modelled module lacks is
"unsupported", not an `AttributeError`, unless the module defines `__getattr__`. So is an attribute that a class lacks
and that CPython's class of the same `__module__` and name has, by `opmodels/cpython-names.txt`.

**`is`** in a model is true of any two values that could be one object, such as equal ints. See `is_identical`.

**Classes that the engine knows.** A `class` statement in `_builtins` fills in the engine's class of that name:

    object type int bool float str bytes tuple list dict set frozenset range slice super property classmethod
    staticmethod function builtin_function_or_method method module cell generator coroutine async_generator
    NoneType NotImplementedType ellipsis list_iterator tuple_iterator str_iterator bytes_iterator range_iterator
    BaseException member_descriptor getset_descriptor hashed_key

In a method of `int`, `float`, `str`, `bytes`, `tuple`, `list`, `dict`, `set` or `frozenset`, a first parameter named
`self` is checked to be an instance and replaced by `exact(self)`. Name it `this` to get the original.

**What the engine does itself**, on values whose class is exactly a builtin one. A special method of those classes
is only reached by subclasses, by explicit calls and by the cases not listed, so it checks its operands and then
applies the operator to exact values.

- `bool`, `int`, `float`: every operator and comparison among them, and truth.
- `str`, `bytes`, `tuple`, `list`: `+` and comparisons within one class, `*` with an int, `in` (for text, with text
  of the same class), indexing by an int, slicing by ints and `None`, `len`, truth, iteration; `xs[int] = item`.
- `dict`: `d[key]`, `d[key] = value`, `del d[key]`. `dict`, `set`, `frozenset`: `in`, `len`, truth.
- `range`: `range(...)` of ints, and iteration. Its slots are `_start`, `_stop` and `_step`, as are those of `slice`.
- `property(f)`, `classmethod(f)`, `staticmethod(f)` and their binding, from the slots `fget`, `fset`, `fdel` and
  `__func__`. Attribute access on `super`, from the slots `__thisclass__`, `__self__` and `__self_class__`.
- `type(x)`, and calling a class: `__new__`, then `__init__`. Either is skipped when it is `object`'s, with
  CPython's checks on extra arguments. A class whose slot `abstract` holds a message refuses instances with it.
- Exceptions keep `args`, `__cause__`, `__context__` and `__suppress_context__` in slots, which may be unset.
  The engine makes its own exceptions by calling the class.
- The protocols: reflected and in-place operators, descriptors, `__getattr__`, `__bool__`, `__index__`, `__len__`,
  `__contains__`, `__iter__`, `__getitem__` as a sequence, `__class_getitem__`, `__call__`, with their errors.

**Slots** are an object's storage outside its `__dict__`. `__slots__` makes descriptors for them, and a class with
`__slots__` gives its instances no `__dict__`. Classes and functions have slots too.

**Iterators.** A class of a model may define `__step__(self)`, which returns an item, `SKIP` or `DONE`. Skipping lets
a filter advance its source by one concrete position, whatever the input. Its `__next__` is `return advance(self)`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NoReturn

from . import host as host

NOT_IMPLEMENTED: Any
SKIP: Any
DONE: Any
MISSING: Any
"""A sentinel for "no argument" and "not found"."""

# Paths and limits

def assume(condition: object, /) -> None:
    """Drop the inputs on which `condition` is false. Justify each use."""

def unsupported(what: str, /) -> NoReturn: ...
def blocked(what: str, /) -> NoReturn: ...
def limit(what: str, /) -> NoReturn: ...
def fail(exception: BaseException, /) -> NoReturn:
    """End the program with an exception that no handler sees."""

def on_definition(hook: Callable[[Any], Any], /) -> None:
    """Pass each function that the user's code defines with `def` through `hook`, before its decorators."""

def on_arithmetic(hook: Callable[[Any, Any, Any], None], /) -> None:
    """Call `hook(result, left, right)` after each unary or binary operator in the user's code."""

def note(topic: Literal["assumption", "order", "warning", "leak"], text: str, at: Any = ..., /) -> None:
    """Record a note under the current guard. An `order` is an assumption about an order that CPython leaves open.

    It stands where the user's code is, or `at` a place that `caller_location` gave.
    """

def is_concrete(value: object, /) -> bool:
    """Tell whether a scalar, a text or a tuple is the same on every input, or whether a reference is."""

def each[T](function: Callable[[Any], T], value: object, /) -> T:
    """Call `function` once for each alternative of a union, and merge the results."""

def concretize[T](function: Callable[[Any], T], value: object, most: int = 64, /) -> T:
    """Call `function` once for each value that an int, a bool or a text can take. Past `most` values is a limit."""

def choose[T](condition: bool, yes: T, no: T, /) -> T:
    """Select without forking."""

def bounds(value: int, /) -> tuple[Any, Any]:
    """Return concrete bounds that hold on the current path. An open end is `None`."""

def float_bounds(value: float, /) -> tuple[float, float]:
    """Return concrete bounds that hold on the current path unless the value is NaN."""

def may(condition: bool, /) -> bool:
    """Return a concrete `False` only if no input on this path meets `condition`. This may ask a solver."""

def lazy(function: Callable[..., str], /, *arguments: object) -> str:
    """Put off `function(*arguments)` until something inspects it. It must not raise or touch mutable state."""

def unknown_text(what: str, /) -> str:
    """Stand for a text that the model does not know. It may be passed around, and inspecting it is unsupported."""

def call_in_frames[T](count: int, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> T:
    """Make a call for which CPython has `count` frames, which count toward `RecursionError`."""

# Inputs. A draw is an input of the program, and a replay reads the draws back in order.

def draw_bool() -> bool: ...
def draw_int(low: int | None, high: int | None, /) -> int:
    """Draw from a range with concrete ends."""

def draw_float() -> float: ...
def draw_str(longest: int, /) -> str: ...
def draw_str_unlike(longest: int, names: list[str], /) -> str:
    """Draw a key that is none of `names`, in a way that lookups know. A concrete run may still give one of them."""

def draw_bytes(longest: int, /) -> bytes: ...
def havoc_bool() -> bool:
    """Stand for a value that a model cannot work out. It is no input, so it is unsupported in a concrete run."""

def havoc_int(low: int | None, high: int | None, /) -> int: ...
def havoc_float() -> float: ...
def is_symbolic_run() -> bool: ...
def is_fuzzed_run() -> bool:
    """Tell a concrete run whose inputs nobody will read, so that spelling them would only waste time."""

def leave_out_cuts[T](function: Callable[[], T], lead: str, unwind: int, /) -> T:
    """Call `function`. The inputs on which it cannot be followed leave the claim, under an assumption that starts with
    `lead`. So do those that pass the bound on loops, once that is at least `unwind`.
    """

def use_site() -> tuple[bool, dict[str, Any], Literal["none", "callable", "unpack", ""], int]:
    """Describe the code that has just used a placeholder: whether it is a model's, the globals of the innermost frame
    that is not, and whether it tests for `None`, asks `callable` or unpacks that many items.
    """

def guarded_callers() -> list[tuple[dict[str, Any], str, int]]:
    """Return the globals, file and line of each frame that is inside `try` or `with`, other than those of models."""

# Proofs by induction. A list or a text is *open* when its length has no bound. See `_open.py`.

def draws_any_length() -> bool:
    """Tell whether this run takes open inputs."""

def draw_open_text(is_bytes: bool, /) -> Any: ...
def draw_open_list[T](make: Callable[[], T], /) -> list[T]:
    """`make` only draws, and gives a number, a text or a tuple of those. Each item is any that it could give."""

def is_open(value: object, /) -> bool:
    """Tell whether a value is open on some input."""

def open_text(is_bytes: bool, length: int, /) -> Any:
    """Stand for any text of a length."""

def open_list[T](like: list[T], length: int, /) -> list[T]:
    """Stand for any list of a length, whose items are of the kind and within the bounds of those of `like`."""

def describe_open_list(items: object, /) -> tuple[Any, Any]:
    """Give the class of the items, and the sum of those ints or of the lengths of those texts. Either may be `None`."""

def loop_index() -> int:
    """Within an invariant, count the iterations so far. Elsewhere give 0."""

def loop_entry[T](value: T, /) -> T:
    """Within an invariant, give what this call was given before the first iteration."""

# Objects

def type_of(value: object, /) -> Any: ...
def is_instance(value: object, cls: Any, /) -> bool:
    """Test the real class against a class or a flat tuple of classes, with no hooks."""

def is_subclass(cls: Any, base: Any, /) -> bool: ...
def isinstance_(value: object, classes: Any, /) -> bool:
    """The builtin. Cases with hooks go to `_builtins.classes.check_instance(value, classes)`."""

def exception_matches(exception: BaseException, classes: Any, /) -> bool: ...
def exact(value: Any, /) -> Any:
    """View an instance of a subclass of a builtin as the builtin. A bool becomes an int; anything else is unchanged."""

def new_object(cls: Any, /) -> Any:
    """Allocate an instance. One of `list`, `dict`, `set` or `frozenset`, or of a subclass, starts empty."""

def box(cls: Any, value: object, /) -> Any:
    """Make an instance of a subclass of `int`, `float`, `str`, `bytes` or `tuple`."""

def get_slot(value: object, name: str, default: object = ..., /) -> Any:
    """Read a slot. Without a default, an unset one gives `MISSING`."""

def set_slot(value: object, name: str, item: object, /) -> None:
    """Write a slot. `MISSING` unsets it."""

def slot_names(value: object, /) -> tuple[str, ...]: ...
def instance_dict(value: object, /) -> Any:
    """Return the live `__dict__`, or `None` when there is none. That of a class must only be read."""

def identity(value: object, /) -> int:
    """Return a number that tells a heap object, class or function from all others."""

def same(left: object, right: object, /) -> bool:
    """`left is right or left == right`, as containers compare."""

def is_identical(left: object, right: object, /) -> bool:
    """`left is right` as the user's code has it: unsupported where that is an accident of CPython."""

def fresh_float(number: float, /) -> float:
    """Make a new float object. If it is NaN, it is no other NaN."""

def is_immutable(cls: Any, /) -> bool:
    """Tell whether CPython refuses changes to a class."""

def set_class(value: object, cls: Any, /) -> None:
    """Give an object or a class another class of the same layout. Unsupported on only some of the inputs."""

def set_ancestry(cls: Any, bases: tuple[Any, ...], mro: tuple[Any, ...], /) -> None:
    """Replace those of one class, and not of its subclasses. Unsupported on only some of the inputs."""

def set_instance_dict(value: object, attributes: Any, /) -> None: ...
def set_own_attribute(value: object, name: str, item: object, /) -> None:
    """Write to the `__dict__` of an object or a class, past any descriptor. `MISSING` deletes."""

def rename_class(cls: Any, name: str, /) -> None:
    """Change the name that the engine's messages give a class."""

def lookup(cls: Any, name: str, /) -> Any:
    """Search the MRO without binding. Gives `MISSING` when no class has the name."""

def special(value: object, name: str, /) -> Any:
    """Look up a special method on the value's class and bind it, or give `MISSING`."""

def get_attribute(value: object, name: str, default: object = ..., /) -> Any:
    """The builtin `getattr`."""

def set_attribute(value: object, name: str, item: object, /) -> None: ...
def delete_attribute(value: object, name: str, /) -> None: ...
def generic_get(value: object, name: str, /) -> Any:
    """`object.__getattribute__` and `type.__getattribute__`. Bind it directly: `__getattribute__ = generic_get`."""

def generic_set(value: object, name: str, item: object, /) -> None:
    """`type.__setattr__`, which also takes what is no class. Bind it directly."""

def generic_delete(value: object, name: str, /) -> None:
    """`type.__delattr__`, which also takes what is no class. Bind it directly."""

def object_set(value: object, name: str, item: object, /) -> None:
    """`object.__setattr__`, which refuses a class. Bind it directly."""

def object_delete(value: object, name: str, /) -> None:
    """`object.__delattr__`, which refuses a class. Bind it directly."""

def instantiate(cls: Any, /, *arguments: object, **keywords: object) -> Any:
    """`type.__call__`. Bind it directly."""

def new_class(metaclass: Any, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], /) -> Any:
    """Make a class: its MRO, layout, slots, `__classcell__`, and implicit static and class methods.

    Its slots `__name__`, `__qualname__`, `__bases__` and `__mro__` are set. The caller runs `__set_name__` and
    `__init_subclass__`, which `_builtins.classes.finish_class(cls, keywords)` does.
    """

def build_class(body: Callable[..., Any], name: str, /, *bases: Any, **keywords: Any) -> Any: ...
def subclasses(cls: Any, /) -> list[Any]: ...
def bind(function: object, receiver: object, /) -> Any:
    """Make a bound method. Its slots are `__func__` and `__self__`."""

def function_info(function: object, /) -> dict[str, Any]:
    """Describe a function as it was defined.

    The keys are `name`, `qualname`, `doc`, `module`, `globals`, `kind` (`plain`, `generator`, `coroutine` or
    `async_generator`), `origin` (`user`, `library` or `model`), `file`, `line`, `positional_only` (a count),
    `positional` and `keyword_only` (tuples of names), `var_positional` and `var_keyword` (a name or `None`),
    `defaults`, `keyword_defaults`, `annotations`, `closure` and `free_names`.
    A cell's slot is `contents`. `binds` tells a method. A primitive gives only that and `name`.
    Functions that CPython has in C have the class `builtin_function_or_method`.
    """

# Protocols

def length(value: object, /) -> int:
    """The builtin `len`."""

def to_index(value: object, /) -> int:
    """`operator.index`, giving exactly an int."""

def hash_of(value: object, /) -> int:
    """The builtin `hash`. For exact scalars, texts and tuples the number is put off until something inspects it,
    and then comes from `_builtins.hashing.compute_hash(value)`.
    """

def iterate[T](value: Iterable[T], /) -> Iterator[T]:
    """The builtin `iter` of one argument. A class with only `__getitem__` gets `_builtins.iterators.iterator`."""

def step(iterator: object, /) -> Any:
    """Take one step of any iterator: an item, `SKIP` or `DONE`."""

def advance[T](iterator: Iterator[T], default: object = ..., /) -> T:
    """The builtin `next`."""

def copy_iterator[T](iterator: T, /) -> T:
    """Copy one of the engine's own iterators, other than a generator."""

def cursor_parts(iterator: object, /) -> tuple[Any, int, int, bool]:
    """Give the sequence or the range's end, the next index or item, the step, and whether it is still live."""

def move_cursor(iterator: object, position: int, /) -> None: ...
def resume(generator: object, value: object, throw: bool, /) -> tuple[bool, Any]:
    """Send a value or throw an exception instance into a generator, coroutine or async generator.

    Returns `(True, returned)` when it finishes, and `(False, yielded)` otherwise. A finished one returns `None`, or
    raises what is thrown. The slot `function` holds the function that made it.
    """

def generator_state(generator: object, /) -> int:
    """Return 0 when created, 1 when suspended, 2 when running and 3 when finished."""

def current_exception() -> BaseException | None: ...

# Lists and tuples. These take exact values.

def list_append[T](items: list[T], item: T, /) -> None: ...
def list_truncate(items: list[Any], length: int, /) -> None:
    """Shorten a list to a length between 0 and its own."""

def list_replace[T](items: list[T], contents: list[T] | tuple[T, ...], /) -> None: ...
def to_list[T](items: Iterable[T], /) -> list[T]:
    """Collect any iterable in a new list."""

def to_tuple[T](items: Iterable[T], /) -> tuple[T, ...]: ...
def build_list[T](length: int, make: Callable[[int], T], /) -> list[T]:
    """Make `[make(0), ...]` with the given length. Each call runs only where its concrete index is below it."""

def count_at_most(items: list[Any] | tuple[Any, ...], target: int, /) -> int | None:
    """Count the items up to an exact int. Gives `None` unless they are concrete, sorted ints of up to 64 bits."""

def capacity(items: object, /) -> int:
    """Return a concrete upper bound on the length of a sequence, or on the positions of a dict or set."""

# Dicts and sets are tables of entries in insertion order. An entry may be absent on some inputs.

def table_get(table: object, key: object, /) -> Any:
    """Return the value, or `MISSING`. The values of a set are `None`."""

def table_set(table: object, key: object, value: object, /) -> None: ...
def table_set_default(table: object, key: object, default: object, /) -> Any: ...
def table_pop(table: object, key: object, /) -> Any:
    """Remove an entry and return its value, or `MISSING`."""

def table_replace(table: object, source: object, /) -> None:
    """Give `table` the entries of another table."""

def table_clear(table: object, /) -> None: ...
def table_entry(table: object, position: int, /) -> Any:
    """Return `(key, value)`, `SKIP` where the entry is absent, or `DONE` past the last position."""

# Modules. `host` has the requests to the driver.

def load_model(name: str, /) -> Any:
    """Return the module of an operational model, or `None` when there is none."""

def builtin_names() -> tuple[str, ...]: ...
def load_builtin(name: str, /) -> Any:
    """Return a builtin, or `MISSING`."""

def compile_file(path: str, origin: str, globals: dict[str, Any], /) -> Callable[[], None]:
    """Compile a module's file, whose origin is `user`, `library` or `model`, into a function that runs it.

    Raises `SyntaxError(message, (file, line, column, None))`.
    """

def attempt(function: Callable[[], object], /) -> str | None:
    """Call `function`. If it meets something unsupported or blocked, say what, and go on as if it had returned.

    Where it draws inputs and returns on some of them, its obstacles stand.
    """

def run_module(body: Callable[[], object], allowance: int, /) -> None:
    """Run a module, going on past up to `allowance` obstacles. `_import.skipping.skip` hears of each."""

def overlook[T](function: Callable[..., T], /, *arguments: object) -> T:
    """Make a call that sees spoiled objects as they last were. No verdict may rest on what it finds in them."""

def is_stand_in(value: object, /) -> bool:
    """Tell whether a value has the slot `stands_for`, as the placeholders of imports do."""

def may_be_handled() -> bool:
    """Tell whether a call outside the models is in a `try` or `with` that could carry on after an exception."""

def frame_info(depth: int, /) -> tuple[str, str, int, dict[str, Any], bool] | None:
    """Give the file, name, line and globals of a caller, and whether it runs a module. `None` past a model."""

def mark_opaque(cls: Any, /) -> None:
    """Name the class of placeholders. `is`, `type`, `raise` and `except` then refuse its instances.

    An instance of a subclass stands for an input. `type_of`, `is_instance`, `special` and `is None` refuse it in
    models too.
    """

def compile_text(source: str, mode: str, globals: dict[str, Any], /) -> Callable[[Any], Any]:
    """Compile concrete source for `eval` or `exec` into a function that takes the locals.

    The mode `model` is like `exec`, for source that a model has written.
    """

def globals_of_caller() -> dict[str, Any]:
    """Return the globals of the innermost frame that is not a model's."""

def names_of_caller() -> tuple[str, ...] | None:
    """Name the variables of the innermost frame that is not a model's, or give `None` if it is no function's."""

def caller_location() -> tuple[str, int, str]:
    """Return the file, line and function of the innermost frame of the user's."""

def recursion_limit(new: int | None = None, /) -> int: ...
def observe(value: bool | int | float, /) -> None:
    """Record a scalar as an assignment named `observed`, for tests of the equation."""

def shortcuts_taken() -> tuple[tuple[str, bool], ...]:
    """Name each native shortcut and tell whether it has stood in for its model yet, for tests."""

def restart_trace() -> None:
    """Forget what a traced replay has recorded so far."""

def stop_trace() -> None: ...
