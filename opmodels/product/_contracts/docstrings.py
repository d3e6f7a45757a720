"""PEP 316: `pre:`, `post:`, `raises:` and `inv:` in docstrings, in the dialect that CrossHair reads."""

from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_slot,
    host,
    instance_dict,
    is_instance,
    is_stand_in,
    load_builtin,
    note,
    overlook,
    set_slot,
    type_of,
)

from .._harness.signatures import scope_of
from .._import import modules
from .base import Names, malformed
from .clauses import Clause, Condition, copy_of_arguments, from_source, mentioned, syntax_error
from .core import Clauses, amend
from .errors import InvariantError, PostconditionError, PreconditionError
from .frames import restrict
from .invariants import add_invariant, guard_methods, invariants_of
from .own import exception_classes
from .sections import has_sentence, is_words, sections_of, words_of
from .shapes import is_function, shape_of, written_function

_RESULTS = ("__return__", "_")
_HELPERS: Names = {
    "implies": lambda condition, then, otherwise=True: then if condition else otherwise,
    "forall": lambda items, test=bool: all(test(item) for item in items),
    "exists": lambda items, test=bool: any(test(item) for item in items),
}


def with_docstring_contract(function: Any) -> Any:
    docstring = function_info(function)["doc"]
    if docstring is None:
        return function
    sections = [section for section in sections_of(docstring, shape_of(function).names) if section.keyword != "inv"]
    if not sections:
        return function

    def add(contract: Clauses) -> None:
        set_slot(function, ".documented", contract)
        for section in sections:
            if section.frame is not None:
                restrict(contract, tuple([name.strip() for name in section.frame.split(",") if name.strip()]))
            elif not section.expressions:
                contract.faults += (f"`{section.keyword}:` in the docstring of {contract.name}() has no condition",)
            for source in section.expressions:
                _add_clause(contract, section.keyword, source)
        for line in docstring.splitlines():
            if line.strip().startswith(":raises ") and ":" in line.strip()[1:]:
                _allow(contract, line.strip().removeprefix(":raises ").partition(":")[0], is_strict=False)

    return amend(function, add)


def _add_clause(contract: Clauses, keyword: str, source: str) -> None:
    if keyword == "raises":
        _allow(contract, source, is_strict=not host.excuses_exceptions())
        return
    problem = syntax_error(source)
    if problem is not None and not (has_sentence(source) and host.excuses_exceptions()):
        contract.faults += (problem,)
    elif keyword == "pre":
        contract.requires += (_clause(source, contract.shape.names, contract.scope, PreconditionError),)
    else:
        clause = _clause(source, contract.shape.names, contract.scope, PostconditionError)
        clause.result_names = _RESULTS
        if "__old__" in source:
            clause.captures["__old__"] = copy_of_arguments
        contract.ensures += (clause,)


def _clause(source: str, known: tuple[str, ...], scope: Names, error: type[Exception]) -> Clause:
    return Clause(_condition(source, scope), mentioned(source, known), source, error)


def _condition(source: str, scope: Names) -> Condition:
    """Some prose, such as `items is sorted`, is an expression too. It shows only once the module has its globals."""
    problem = syntax_error(source)
    run = None if problem else from_source(host.lazy_implications(source), scope, _HELPERS)
    words = words_of(source) if is_words(source) else []

    def evaluate(names: Names) -> Any:
        strange = [word for word in words if word not in names and word not in scope and not _is_constant(word)]
        if run is not None and not strange:
            return run(names)
        if not host.excuses_exceptions() or not (strange or has_sentence(source)):
            malformed(problem or f"`{source}` is not a condition: `{strange[0]}` is no parameter and no global")
        note("warning", f"`{source}` in a docstring reads as prose, so it is not taken for a contract")
        return True

    return evaluate


def _is_constant(word: str) -> bool:
    return word in ("None", "True", "False") or is_instance(load_builtin(word), type)


def _allow(contract: Clauses, source: str, is_strict: bool) -> None:
    """Read `KeyError, errors.Late if it is`. The classes may be defined after the function."""

    def find() -> tuple[Any, ...]:
        classes = []
        for part in source.replace(" or ", ",").strip("()[] ").split(","):
            name, _, remark = part.strip().partition(" ")
            try:
                classes += [] if not name else [from_source(name.rstrip(":."), contract.scope, {})({})]
            except (NameError, AttributeError) as error:
                if is_strict:
                    malformed(f"`raises: {source}` in the docstring of {contract.name}(): {error}")
            if remark:
                break
        return exception_classes(contract, tuple(classes))

    if is_strict or not syntax_error(source.split(",")[0].split(" ")[0].rstrip(":.")):
        contract.allowed += (find,)


def complete_classes(module: Any) -> None:
    """Apply the invariants and the inheritance of the user's classes, now that their decorators have run."""
    overlook(_complete_modules, module)


def _complete_modules(module: Any) -> None:
    homes = [other for other in modules.values() if other is not None and get_slot(other, "origin", "") == "user"]
    for home in (*homes, module):
        _complete_members(instance_dict(home), home.__name__)


def _complete_members(members: Names, module: str) -> None:
    for cls in list(members.values()):
        if not get_slot(cls, "stands_for", None) and is_instance(cls, type):
            for base in cls.__mro__[::-1]:
                if base.__module__ == module and not get_slot(base, ".completed", False):
                    set_slot(base, ".completed", True)
                    _complete(base)
                    _complete_members(instance_dict(base), module)


def _complete(cls: Any) -> None:
    for name, member in list(instance_dict(cls).items()):
        if name not in ("__init__", "__new__") and not is_stand_in(member):
            overridden = [instance_dict(base).get(name) for base in cls.__mro__[1:-1]]
            heir = _inheriting(member, [other for other in overridden if not is_stand_in(other)])
            if heir is not member:
                setattr(cls, name, heir)
    if is_stand_in(instance_dict(cls).get("__doc__")):
        return
    fields = tuple(instance_dict(cls).get("__annotations__", ()))
    for section in sections_of(instance_dict(cls).get("__doc__"), fields):
        for source in section.expressions if section.keyword == "inv" else ():
            add_invariant(cls, _clause(source, ("self",), scope_of(cls).names, InvariantError))
    if invariants_of(cls):
        guard_methods(cls)


def _inheriting(member: Any, overridden: list[Any]) -> Any:
    """Hold a method or a property to the docstrings of those that it overrides."""
    if type_of(member) is property:
        others = [other for other in overridden if type_of(other) is property]
        parts = [getattr(member, part) for part in ("fget", "fset", "fdel")]
        heirs = [
            _inheriting(getattr(member, part), [getattr(other, part) for other in others])
            for part in ("fget", "fset", "fdel")
        ]
        return member if heirs == parts else property(heirs[0], heirs[1], heirs[2], member.__doc__)
    if not is_function(member) and not is_instance(member, (staticmethod, classmethod)):
        return member
    functions = [other for other in overridden if is_function(other) or is_instance(other, (staticmethod, classmethod))]
    found = [get_slot(written_function(other), ".documented") for other in functions]
    inherited = tuple([contract for contract in found if contract is not MISSING])
    if not inherited or not is_function(written_function(member)):
        return member

    def add(contract: Clauses) -> None:
        contract.inherited = inherited

    return amend(member, add)
