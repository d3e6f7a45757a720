"""Gives parameters the types that a stub, an overload or a type comment declares for them."""

from typing import Any

from _prim import MISSING, attempt, compile_text, draw_int, function_info, host, is_instance, note

from .._import import paths
from .inputs import any_value
from .places import Place
from .plans import planned
from .signatures import Parameter, Scope, is_type
from .untyped import any_untyped

CHECKER_ONLY = {
    **dict.fromkeys(("Incomplete", "Unused"), object),
    **dict.fromkeys(("StrPath", "StrOrBytesPath", "AnyStr_co", "StrOrLiteralStr"), str),
    **dict.fromkeys(("SupportsRichComparison", "SupportsRichComparisonT", "FileDescriptor"), int),
    **dict.fromkeys(("ReadableBuffer", "BytesPath"), bytes),
}
"""What stands for the names of `_typeshed`."""


class Declaration:
    """The types of one function's parameters. One overload serves a whole call."""

    def __init__(self, declared: dict[str, Any], scope: Scope) -> None:
        self.source = declared["source"]
        self.signatures = declared["signatures"]
        self.choice = draw_int(0, len(self.signatures) - 1) if len(self.signatures) > 1 else 0
        self.scope = scope
        if self.source.endswith(".pyi"):
            self.scope = Scope(_stub_names(scope.names, declared["prelude"]), scope.owner, scope.variables)

    def texts(self, parameter: Parameter) -> list[str | None]:
        """Give its type in each overload: `None` where it is not a parameter, and nothing where it has none."""
        absent = None if parameter.default is not MISSING and len(self.signatures) > 1 else ""
        return [signature.get(parameter.name, absent) for signature in self.signatures]

    def leaves_out(self, parameter: Parameter) -> bool:
        texts = self.texts(parameter)
        return any([self.choice == index for index, text in enumerate(texts) if text is None])

    def any_argument(self, parameter: Parameter, place: Place, build: Any = any_value) -> Any:
        texts = self.texts(parameter)
        distinct = list(dict.fromkeys([text for text in texts if text is not None]))
        listed = " or ".join([text for text in distinct if text and self._annotation(text) is not MISSING])
        if listed:
            note("assumption", f"`{place.name}` has the type {listed}, from {self.source}")
        for text in distinct[:-1]:
            if any([self.choice == index for index, other in enumerate(texts) if other == text]):
                return self._any_of(text, place, build)
        return self._any_of(distinct[-1] if distinct else "", place, build)

    def _any_of(self, text: str, place: Place, build: Any) -> Any:
        annotation = self._annotation(text) if text else MISSING
        if annotation is MISSING and build is any_value:
            return any_untyped(place, "has no type")
        return build(annotation, place.seen_from(self.scope))

    def _annotation(self, text: str) -> Any:
        annotation = self.scope.resolve(self.scope.evaluate(text))
        return annotation if annotation is None or is_type(annotation) else MISSING


def declaration_of(parameters: list[Parameter]) -> Declaration | None:
    """Look only when the source leaves a parameter without a type."""
    untyped = [parameter for parameter in parameters if parameter.annotation is MISSING and parameter.function]
    if not untyped:
        return None
    declared = planned(f"declared {untyped[0].home}", lambda: _look_up(untyped[0].function) or False)
    return Declaration(declared, untyped[0].scope) if declared else None


def _look_up(function: Any) -> Any:
    info = function_info(function)
    module = info["globals"].get("__name__", "")
    folders = [entry for entry in paths.entries() if type(entry) is str]
    if info["globals"].get("__package__") or info["origin"] == "library":
        folders += host.library()["installed"]
    return host.declared_types(info["file"], info["line"], module, folders)


def _stub_names(module_names: dict[str, Any], prelude: list[list[str]]) -> dict[str, Any]:
    """A class that the module really has outranks the stub's account of it."""
    names = CHECKER_ONLY | module_names
    pending = [source for name, source in prelude if not is_instance(module_names.get(name), type)]
    # A stub may use a name before it defines it.
    for _ in range(2):
        pending = [source for source in pending if not has_run(source, names)]
    return names


def has_run(source: str, names: dict[str, Any]) -> bool:
    try:
        return (
            attempt(lambda: compile_text(f"from __future__ import annotations\n{source}\n", "exec", names)(names))
            is None
        )
    except Exception:
        return False
