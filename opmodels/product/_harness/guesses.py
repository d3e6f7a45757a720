"""Lists the types that an input may have, given what the source says of it and how it was first used.

A guess is plain data, since the plan holds it. Its `form` is one of these, and `value` says the rest.

    class     The class with that full name. The items of a container are guessed in their turn.
    text      That annotation.
    tuple     A tuple of that many items.
    duck      An object with the attributes that are used.
    json      Any JSON value.
    nothing   Only the default, and the classes that the input is tested for.
"""

from types import GenericAlias
from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    is_concrete,
    is_instance,
    load_builtin,
    load_model,
    lookup,
    type_of,
)

from .._import import is_placeholder, modules
from .effects import Analysis
from .instances import hides_state
from .members import Node, accessors
from .places import Place
from .plans import full_name
from .recipients import recipients, uses_of
from .rendering import is_unknown_input
from .signatures import Scope, annotated_fields, function_key, is_type, scope_of_function, unwrap
from .unknowns import Use

type Guess = dict[str, Any]

_DEEPEST = 3
"""Items this far inside a guessed input are scalars."""
_MOST_MEMBERS = 3
_MOST_CLASSES = 3

_SCALARS = ("builtins:int", "builtins:str", "builtins:float", "builtins:bytes", "builtins:bool")
_INT, _STR, _FLOAT, _BYTES, _BOOL = _SCALARS
_LIST, _DICT, _SET = "builtins:list", "builtins:dict", "builtins:set"
_CALLABLE, _ITERATOR = "collections.abc:Callable", "collections.abc:Iterator"
_DATETIME, _DURATION = "datetime:datetime", "datetime:timedelta"
_STREAMS = ("io:StringIO", "io:BytesIO")
_GENERAL = (_INT, _STR, _LIST, _DICT, _CALLABLE, _BYTES, _FLOAT)
_WITH_ATTRIBUTES = (
    *(_STR, _LIST, _DICT, _SET, _BYTES, _INT, _FLOAT, _DATETIME, _DURATION, *_STREAMS),
    *("re:Match", "re:Pattern", "collections:deque", "pathlib:Path", "decimal:Decimal"),
)
_BY_OPERATION = {
    **dict.fromkeys(("len", "iter", "reversed", "getitem"), (_LIST, _STR, _DICT, _BYTES, _SET)),
    **dict.fromkeys(("setitem", "delitem"), (_DICT, _LIST)),
    **dict.fromkeys(("float", "truediv", "rtruediv", "round", "floor", "ceil", "trunc"), (_INT, _FLOAT)),
    **dict.fromkeys(("hash", "format", "str", "repr"), (_STR, _INT)),
    "contains": (_LIST, _STR, _DICT, _SET),
    "call": (_CALLABLE,),
    "next": (_ITERATOR,),
    "await": ("collections.abc:Awaitable",),
    "enter": _STREAMS,
    "bytes": (_BYTES,),
}
_GIVEN_A_TEXT = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__", "__format__")
_OF_FUNCTIONS = ("__name__", "__qualname__", "__doc__", "__module__", "__annotations__", "__wrapped__")
_LOOKUPS = ("getitem", "setitem", "delitem", "contains")
_SOURCES = {"docstring": "its docstring", "doctest": "a doctest", "call": "a call in the package"}


def candidates(place: Place, use: Use, excluded: list[Any]) -> list[Guess]:
    """`excluded` are the classes that the input is tested for, which are tried anyway."""
    if _is_given_a_text(place):
        return [_guess("class", _STR, "what Python passes", True, True)]
    default = place.default()
    hinted = _from_hints(place)
    found = [guess for guess in hinted if guess["source"] == _SOURCES["docstring"]] + _from_default(default) + hinted
    found += _from_recipients(place)
    found = [guess for guess in found if guess["form"] == "nothing" or not _is_circular(guess, place, excluded)]
    if place.scope.peer is not None and place.parameter is not None and use.operation == "getattribute":
        found.append(_guess("nothing", None, ""))
    if use.operation == "unpack" and place.level < _DEEPEST:
        found.append(_guess("tuple", use.operand, "its first use"))
    names = _from_use(place, use)
    nesting = [name for name in names if _is_being_built(named_class(name), place)]
    names = [name for name in names if name not in nesting]
    if place.steps.endswith(".keys()"):
        names = [name for name in names if name not in (_LIST, _DICT, _SET)]
    names = [name for name in dict.fromkeys(names) if place.level < _DEEPEST or name in _SCALARS] or [_INT]
    found += [_guess("class", name, "its first use") for name in names if named_class(name) not in excluded]
    if place.level < _DEEPEST:
        found.append(_guess("duck", None, "its first use"))
        found += [_guess("class", name, "its first use") for name in nesting if place.steps or default is not MISSING]
    if default is not MISSING or any([cls is not type_of(None) for cls in excluded]) or not found:
        found.append(_guess("nothing", None, ""))
    return _distinct(found)


def _is_circular(guess: Guess, place: Place, excluded: list[Any]) -> bool:
    cls = annotation_of(guess, place)
    return is_instance(cls, type) and _is_being_built(cls, place) and (cls in excluded or place.default() is MISSING)


def _is_being_built(cls: Any, place: Place) -> bool:
    """Tell a class whose own constructor needs this value, so that to guess it would ask the same question again."""
    constructors = [unwrap(lookup(cls, name), name) for name in ("__init__", "__new__")]
    return any([function_key(it) == place.origin.rpartition(" ")[0] for it in constructors if it is not None])


def _distinct(guesses: list[Guess]) -> list[Guess]:
    found: dict[Any, Guess] = {}
    for guess in guesses:
        found.setdefault((guess["form"], guess["value"]), guess)
    return list(found.values())


def _guess(form: str, value: Any, source: str, is_sure: bool = False, is_exact: bool = False) -> Guess:
    """A value of an exact guess is known to be of a kind that the function takes."""
    return {"form": form, "value": value, "source": source, "is_sure": is_sure, "is_exact": is_exact}


def json_guess() -> Guess:
    return _guess("json", None, "", True)


def _is_given_a_text(place: Place) -> bool:
    if place.parameter is None or place.parameter.function is None:
        return False
    info = function_info(place.parameter.function)
    return bool(info["name"] in _GIVEN_A_TEXT and info["positional"][1:2] == (place.parameter.name,))


def _from_default(default: Any) -> list[Guess]:
    if default is MISSING or is_placeholder(default) or default is None or type_of(default) is object:
        return []
    cls = type_of(default)
    if cls in (bool, int, float, str, bytes) or (hasattr(cls, "__members__") and named_class(full_name(cls)) is cls):
        return [_guess("class", full_name(cls), "its default", True, True)]
    if cls in (list, tuple, dict, set, frozenset) and not default:
        return [_guess("class", full_name(cls), "its default", True)]
    return [_guess("nothing", None, "", True)]


def _from_hints(place: Place) -> list[Guess]:
    function = None if place.parameter is None else place.parameter.function
    if place.parameter is None or function is None:
        return []
    return _suggested(function, place.parameter.name, place)


def _from_recipients(place: Place) -> list[Guess]:
    """Ask the functions that get the value. What other callers pass them says little about this one."""
    found = []
    for function, name in _recipients(place)[1:]:
        info = function_info(function)
        source = f"`{info['name']}`, which it is passed to"
        annotation = scope_of_function(function, None, None).resolve((info["annotations"] or {}).get(name))
        is_class = not is_placeholder(annotation) and is_instance(annotation, type)
        if is_class and annotation is not object and annotation.__module__ != "typing":
            found += [_guess("class", full_name(annotation), source)] if named_class(full_name(annotation)) else []
        hints = [guess for guess in _suggested(function, name, place) if guess["source"] != _SOURCES["call"]]
        found += [_guess("text", guess["value"], source) for guess in hints if " | " not in guess["value"]]
    return found[:_MOST_MEMBERS]


def _recipients(place: Place) -> list[Node]:
    if place.parameter is None or place.parameter.function is None:
        return []
    return recipients(place.parameter.function, place.parameter.name, place.scope.owner)


def _suggested(function: Any, parameter: str, place: Place) -> list[Guess]:
    info = function_info(function)
    found: list[Guess] = []
    suggested = host.suggested_types(info["file"], info["line"], parameter)
    for evidence, source in _SOURCES.items():
        texts = [text for text, given in suggested if given == evidence and _hinted(text, place) is not None]
        # A container whose items do not show adds nothing to one whose items do.
        texts = [text for text in texts if not any([other.startswith(text + "[") for other in texts])]
        whole = " | ".join(texts[:_MOST_MEMBERS])
        found += [_guess("text", text, source, True) for text in ([whole] if len(texts) > 1 else []) + texts]
    return [guess for guess in found if _hinted(guess["value"], place) is not None]


def _hinted(text: str, place: Place) -> Any:
    """Evaluate a suggested type, whose names the module need not import. Give `None` if it is no type."""
    annotation = place.scope.evaluate(text)
    for names in () if is_type(annotation) else _familiar_names():
        annotation = annotation if is_type(annotation) else Scope(place.scope.names | names).evaluate(text)
    is_blank = annotation is object or get_attribute(annotation, "__name__", "") == "Any"
    return annotation if is_type(annotation) and not is_blank else None


def _familiar_names() -> list[dict[str, Any]]:
    models = {name: load_model(name) for name in ("datetime", "decimal", "fractions", "pathlib")}
    classes = {name: getattr(models["datetime"], name) for name in ("date", "datetime", "time", "timedelta", "tzinfo")}
    classes |= {"Decimal": models["decimal"].Decimal, "Fraction": models["fractions"].Fraction}
    return [classes, models]


def _from_use(place: Place, use: Use) -> list[str]:
    attributes = _attributes(place)
    operand = _class_of(use.operand)
    if use.operation in ("getattribute", "setattr", "delattr"):
        name = use.operand if is_concrete(use.operand) else "__class__"
        return [_CALLABLE] * (name in _OF_FUNCTIONS) + _having([name], attributes, place, use)
    names = list(_BY_OPERATION.get(use.operation, ()))
    if use.operation in _LOOKUPS and operand is str:
        names.insert(0, _STR if use.operation == "contains" else _DICT)
    elif use.operation == "isinstance":
        names = [name for name in _SCALARS if named_class(name) in (use.operand or ())]
    elif operand is not None and not names and named_class(full_name(operand)) is operand:
        names = [full_name(operand), *([_DURATION] if operand.__module__ == "datetime" else [])]
    plain = [name for name in attributes if not name.startswith("__")]
    names = [*(_having(plain, attributes, place, use) if plain else []), *names] if not names else names
    names += [] if use.operation in ("call", "next", "await") else _GENERAL
    return sorted(names, key=lambda name: _count_lacked(named_class(name), attributes))


def _class_of(operand: Any) -> Any:
    if operand is MISSING or not is_concrete(is_unknown_input(operand)) or is_unknown_input(operand):
        return None
    cls = type_of(operand)
    return cls if is_concrete(cls) and cls is not type_of(None) else None


def _attributes(place: Place) -> list[str]:
    """List the attributes and special methods that the source asks of a parameter."""
    own = [use for node in _recipients(place) for use in uses_of(*node) if use["act"] != "store"]
    return list(
        dict.fromkeys([use["attribute"] or "__call__" for use in own if use["attribute"] or use["act"] == "call"])
    )


def _having(needed: list[str], wanted: list[str], place: Place, use: Use) -> list[str]:
    """List the classes that have some attributes, those that have most of the wanted ones first."""
    seen = [place.scope.owner, *use.names.values(), *place.scope.names.values()]
    # A module of the package that the code imports whole, as in `sql.Token`, offers its classes too.
    imported = [item for item in seen if not is_placeholder(item) and type_of(item).__name__ == "module"]
    seen += [item for it in imported if get_slot(it, "origin", "") == "user" for item in instance_dict(it).values()]
    own = [item for item in seen if not is_placeholder(item) and is_instance(item, type) and not hides_state(item)]
    own = [cls for cls in dict.fromkeys(own) if cls.__module__ != "typing" and named_class(full_name(cls)) is cls]
    library = [name for name in _WITH_ATTRIBUTES if not _count_lacked(named_class(name), needed)]
    fitting = [full_name(cls) for cls in own if not _count_lacked(cls, needed)]
    nesting = [name for name in fitting if _is_being_built(named_class(name), place)]
    fitting = [name for name in fitting if name not in nesting]
    fitting = sorted(fitting, key=lambda name: _count_lacked(named_class(name), wanted))[:_MOST_CLASSES] + nesting[:1]
    common = [name for name in library if name.startswith("builtins:")]
    return sorted([*common, *fitting, *library], key=lambda name: _count_lacked(named_class(name), wanted))


def _count_lacked(cls: Any, attributes: list[str]) -> int:
    lacked = [name for name in attributes if lookup(cls, name) is MISSING]
    if lacked and not hides_state(cls) and cls.__module__ != "collections.abc":
        stored = Analysis(cls).of(accessors(lookup(cls, "__init__"), "__init__")).stores
        fields = [field.name for field in annotated_fields(cls)]
        lacked = [name for name in lacked if name not in stored and name not in fields]
    return len(lacked)


def named_class(name: str) -> Any:
    """Find a class by its full name, or give `None`."""
    module, _, path = name.partition(":")
    if name == "builtins:NoneType":
        return type_of(None)
    if module == "builtins":
        found = load_builtin(path)
        return None if found is MISSING else found
    found = modules.get(module) or load_model(module.lstrip("_") if module == "_io" else module)
    for part in path.split("."):
        found = None if found is None or is_placeholder(found) else get_attribute(found, part, None)
    return None if found is None or is_placeholder(found) else found


def annotation_of(guess: Guess, place: Place) -> Any:
    if guess["form"] == "tuple":
        return GenericAlias(tuple, (object,) * guess["value"])
    return named_class(guess["value"]) if guess["form"] == "class" else _hinted(guess["value"], place)


def describe(guess: Guess) -> str:
    if guess["form"] == "tuple":
        return f"a tuple of {guess['value']}"
    return str(guess["value"].rpartition(":")[2] if guess["form"] == "class" else guess["value"])
