"""The changes that let typeguard 4 run from its source.

Its decorator compiles a function anew, with checks among the statements. Here a wrapper makes the library's own checks
of the arguments and the result. A call is unsupported where the library would check more, or anything else.
"""

from typing import Any

from _prim import (
    MISSING,
    compile_text,
    function_info,
    get_attribute,
    get_slot,
    host,
    note,
    set_slot,
    type_of,
    unsupported,
)

from ..product._contracts.shapes import is_function, shape_of
from ..product._import import import_from

_OPTIONS = (
    "forward_ref_policy",
    "typecheck_fail_callback",
    "collection_check_strategy",
    "check_generic_bases",
    "warn_on_unchecked_types",
)
_COPIED = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")


def adapt(module: str, names: dict[str, Any]) -> None:
    """Change a module of the library that has just run."""
    if module == "typeguard._checkers" and "load_plugins" in names:
        names["load_plugins"] = _load_no_plugins
    elif module == "typeguard._decorators" and "instrument" in names:
        names["instrument"] = _instrument


def _load_no_plugins() -> None:
    note("assumption", "no plugin of typeguard is installed")


def _instrument(function: Any, *, owner: Any = None) -> Any:
    """Give the checked function, or a text that says why it stays as it is."""
    if not is_function(function):
        unsupported("typeguard.typechecked on what is no plain function")
    if get_slot(function, ".typechecked", False):
        return function
    if hasattr(function, "__wrapped__"):
        return "the function is wrapped"
    info = function_info(function)
    if info["origin"] == "model" or info["file"].startswith("<") or info["name"] == "<lambda>":
        return "the function has no definition in its module"
    source = host.annotated(info["file"], info["line"])
    if source is None or (function.__module__, function.__qualname__) != (info["module"], info["qualname"]):
        unsupported("typeguard.typechecked on a function that has been renamed")
    wrapper = _wrap(_Checks(function, info, source), function)
    for name in _COPIED:
        setattr(wrapper, name, getattr(function, name))
    wrapper.__wrapped__ = function
    set_slot(wrapper, ".typechecked", True)
    set_slot(wrapper, ".transparent", True)
    return wrapper


def _wrap(checks: "_Checks", function: Any) -> Any:
    def checked(*arguments: Any, **keywords: Any) -> Any:
        memo = checks.before(arguments, keywords)
        return checks.after(function(*arguments, **keywords), memo)

    async def awaited(*arguments: Any, **keywords: Any) -> Any:
        memo = checks.before(arguments, keywords)
        return checks.after(await function(*arguments, **keywords), memo)

    return awaited if function_info(function)["kind"] == "coroutine" else checked


class _Checks:
    """`annotations` are those that the library heeds, each as its text."""

    def __init__(self, function: Any, info: dict[str, Any], source: dict[str, Any]) -> None:
        self.info, self.source, self.shape = info, source, shape_of(function)
        self.library = import_from("typeguard._functions", (), False)
        self.annotations: dict[str, str] = {}
        self.unchecked: list[str] = []
        """Names for type checkers. Versions differ on those that exist at run time too."""
        self.obstacle = ""
        for annotation in source["annotations"]:
            self._add(annotation)
        self.obstacle = self.obstacle or self._what_else_is_checked()

    def _add(self, annotation: dict[str, Any]) -> None:
        name, text = annotation["name"], annotation["text"]
        ignored = self.source["for_checkers"] + ([] if name == "return" else list(self.shape.names))
        if any([head in ignored for head in annotation["heads"]]):
            self.unchecked += [head for head in annotation["heads"] if head in self.source["for_checkers"]]
            return
        local = [*ignored, *self.shape.names, *self.source["bound"]]
        if any([word in local for word in annotation["names"]]) or self._quotes(text, local):
            self.obstacle = f"the annotation `{text}`, whose names the module does not define"
        forms = {self.shape.rest: f"tuple[({text}), ...]", self.shape.options: f"dict[str, ({text})]"}
        self.annotations[name] = forms.get(name, f"({text})")

    @staticmethod
    def _quotes(text: str, names: list[str]) -> bool:
        quoted = " ".join(text.replace('"', "'").split("'")[1::2])
        return any(
            [word in names for word in "".join([it if it.isalnum() or it == "_" else " " for it in quoted]).split()]
        )

    def _what_else_is_checked(self) -> str:
        assigned = [name for name in self.annotations if name in self.source["assigned"] + self.source["bound"]]
        if assigned or self.source["annotates_variable"]:
            return f"a function that assigns to {f'`{assigned[0]}`' if assigned else 'an annotated variable'}"
        if self.annotations and self.info["kind"] in ("generator", "async_generator"):
            return "a generator"
        if self.annotations and self.info["name"] == "__new__":
            return "`__new__`"
        return "a function with options of its own" if any([it in _OPTIONS for it in self.source["options"]]) else ""

    def before(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Give `None` for a call that does not fit the parameters, which the function itself then refuses."""
        if self.obstacle:
            unsupported(f"typeguard's checks of {self.obstacle}")
        if any([name in self.info["globals"] for name in self.unchecked]):
            unsupported("typeguard's checks of a name that is defined both for type checkers and at run time")
        given = self.shape.bind(arguments, keywords)
        if given is None or not self.annotations:
            return None
        memo = self.library.TypeCheckMemo(self.info["globals"], given, self_type=self._self_type(given))
        pairs = {name: (given[name], self._evaluate(name)) for name in self.annotations if name != "return"}
        # From version 4.5, the shorter name is that of another function.
        check = get_attribute(self.library, "check_argument_types_internal", None) or self.library.check_argument_types
        check(self.info["qualname"], pairs, memo)
        return memo

    def after(self, result: Any, memo: Any) -> Any:
        if memo is None or "return" not in self.annotations:
            return result
        check = get_attribute(self.library, "check_return_type_internal", None) or self.library.check_return_type
        annotation = self._evaluate("return")
        try:
            return check(self.info["qualname"], result, annotation, memo)
        except Exception:
            if self.source["has_guarded_return"]:
                unsupported("a result that typeguard refuses inside `try` or `with`")
            raise

    def _self_type(self, given: dict[str, Any]) -> Any:
        decorators = self.source["decorators"]
        if not self.source["is_method"] or "staticmethod" in decorators or not self.shape.positional:
            return None
        first = given[self.shape.positional[0]]
        return first if "classmethod" in decorators else first.__class__

    def _evaluate(self, name: str) -> Any:
        """The library evaluates an annotation at each call, and its quoted parts with it."""
        text = self.annotations[name]
        try:
            annotation = compile_text(text, "eval", self.info["globals"])({})
            return self._unquoted(annotation) if "'" in text or '"' in text else annotation
        except Exception:
            unsupported(f"typeguard's checks of the annotation `{text}`, which raises an exception")

    def _unquoted(self, annotation: Any) -> Any:
        kind = type_of(annotation).__name__
        if kind in ("str", "ForwardRef"):
            text = annotation if kind == "str" else annotation.__forward_arg__
            return self._unquoted(compile_text(text.strip(), "eval", self.info["globals"])({}))
        parts = get_attribute(annotation, "__args__", MISSING)
        if kind == "_LiteralGenericAlias" or type_of(parts) is not tuple:
            return annotation
        plain = tuple([self._unquoted(part) for part in parts])
        if plain == parts:
            return annotation
        return annotation.__origin__[plain] if kind == "GenericAlias" else annotation.copy_with(plain)
