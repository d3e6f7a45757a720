"""Builds inputs that are functions. Each call draws its outcome when it is made."""

from typing import Any

from _prim import (
    compile_text,
    draw_int,
    get_slot,
    guarded_callers,
    host,
    is_concrete,
    is_instance,
    is_stand_in,
    load_model,
    note,
    set_slot,
    type_of,
)

from .._import.placeholders import is_arbitrary
from .inputs import Place, any_item, any_value
from .signatures import constructor_parameters
from .spelling import is_spelled, open_ended, retell, sketch, spell_class, spelled

observers: list[Any] = []
"""Each is told of every call: the function, its arguments and keywords, and what it gives or raises."""

_is_any_built = False


def any_function(returns: Any, place: Place) -> Any:
    """Stand for any function that returns the annotated type, or raises what the code around its call handles."""
    global _is_any_built
    _is_any_built = True
    note("assumption", f"the function `{place.path()}` changes nothing, and raises only what its caller handles")
    if host.only_draws():
        host.tell_open_input()
    draw = place.within("()").bound(_any_outcome, returns)
    written: list[tuple[bool, str]] = []

    def function(*arguments: object, **keywords: object) -> Any:
        is_raised, outcome = draw()
        for observer in observers:
            observer(function, arguments, keywords, is_raised, outcome)
        if is_spelled():
            written.append((is_raised, sketch(outcome)))
            retell()
        if is_raised:
            raise outcome
        return outcome

    set_slot(function, ".callback", place.name)
    # It is written as a lambda.
    set_slot(function, "__name__", "<lambda>")
    set_slot(function, "__qualname__", "<lambda>")
    set_slot(function, "__module__", place.scope.names.get("__name__"))
    return open_ended(function, lambda: _spell(written))


def _spell(outcomes: list[tuple[bool, str]]) -> str:
    if not any([is_raised for is_raised, _ in outcomes]):
        return f"(lambda *_, results=[{', '.join([text for _, text in outcomes])}], **__: results.pop(0))"
    steps = [f"lambda: (_ for _ in ()).throw({text})" if raises else f"lambda: {text}" for raises, text in outcomes]
    return f"(lambda *_, steps=[{', '.join(steps)}], **__: steps.pop(0)())"


def _any_outcome(place: Place, returns: Any) -> tuple[bool, Any]:
    error = _any_error(place)
    return (False, any_item(returns, place)) if error is None else (True, error)


def _any_error(place: Place) -> Any:
    classes = handled_classes()
    choice = draw_int(0, len(classes)) if classes else 0
    for index, cls in enumerate(classes):
        if choice == index + 1:
            error = _bare(cls) if constructor_parameters(cls) is None else any_value(cls, place)
            set_slot(error, ".from callback", True)
            return error
    return None


def _bare(cls: Any) -> Any:
    try:
        return spelled(cls(), lambda: f"{spell_class(cls)}()")
    except TypeError:
        return spelled(cls.__new__(cls), lambda: f"{spell_class(cls)}.__new__({spell_class(cls)})")


def handled_classes() -> list[Any]:
    """List the classes that the code around the running call would catch."""
    found: list[Any] = []
    for names, file, line in guarded_callers():
        for source in host.handled_at(file, line):
            try:
                named = compile_text(source, "eval", names)({})
            except Exception:
                note("assumption", f"a function that is an input does not raise {source}")
                continue
            for cls in named if type_of(named) is tuple else [named]:
                is_external = is_stand_in(cls) and is_arbitrary(cls)
                found.append(load_model("_world.externals").exception_for(cls, names) if is_external else cls)
    classes = [cls for cls in found if is_concrete(cls) and is_instance(cls, type) and issubclass(cls, BaseException)]
    return list(dict.fromkeys([Exception if cls is BaseException else cls for cls in classes]))


def may_have_callbacks() -> bool:
    return not is_concrete(_is_any_built) or _is_any_built or host.has_arbitrary_externals()


def is_passed_on(error: BaseException) -> bool:
    """Tell an exception that a callback raised. To let it through is no failure of the function."""
    return bool(get_slot(error, ".from callback", False))
