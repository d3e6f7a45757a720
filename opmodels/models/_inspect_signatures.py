"""`inspect.signature` and its classes, for the callables that are written in Python."""

from types import MappingProxyType
from typing import Any

import _prim

from ._enum.mixed import IntEnum
from ._typing.arguments import type_text
from ._unmodelled import leave_out
from .collections._named_tuple import namedtuple
from .inspect import get_annotations, is_partial, isfunction, ismethod, unwrap

__name__ = "inspect"

_KINDS = "POSITIONAL_ONLY POSITIONAL_OR_KEYWORD VAR_POSITIONAL KEYWORD_ONLY VAR_KEYWORD"
_Kind: Any = IntEnum("_ParameterKind", _KINDS, start=0, module="inspect")
_Kind.__str__ = lambda kind: kind.name
_Kind.__format__ = lambda kind, spec: format(kind.name, spec)
_ONLY, _EITHER, _REST, _KEYWORD, _KEYWORDS = _Kind


class _empty:
    pass


def _hint_text(hint: Any) -> str:
    return repr(hint).replace("typing.", "") if getattr(hint, "__module__", None) == "typing" else type_text(hint)


class Parameter:
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _Kind
    empty = _empty

    def __init__(self, name: str, kind: Any, *, default: Any = _empty, annotation: Any = _empty) -> None:
        if default is not _empty and kind in (_REST, _KEYWORDS):
            raise ValueError("variadic parameters cannot have default values")
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not a valid parameter name")
        self.name = name
        self.kind = _Kind(kind)
        self.default = default
        self.annotation = annotation

    def replace(self, **changes: Any) -> Any:
        return type(self)(**{**vars(self), **changes})

    def __eq__(self, other: Any) -> bool:
        return vars(self) == vars(other) if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __str__(self) -> str:
        text = {_REST: "*", _KEYWORDS: "**"}.get(self.kind, "") + self.name
        if self.annotation is not _empty:
            text += ": " + _hint_text(self.annotation)
        if self.default is not _empty:
            text += ("=" if self.annotation is _empty else " = ") + repr(self.default)
        return text

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'


class BoundArguments:
    def __init__(self, signature: Any, arguments: dict[str, Any]) -> None:
        self.signature = signature
        self.arguments = arguments

    def _split(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        positional: list[Any] = []
        named: dict[str, Any] = {}
        by_name = False
        for name, parameter in self.signature.parameters.items():
            by_name = by_name or name not in self.arguments or parameter.kind >= _KEYWORD
            if name in self.arguments:
                value = self.arguments[name]
                if by_name:
                    named.update(value if parameter.kind == _KEYWORDS else {name: value})
                else:
                    positional += value if parameter.kind == _REST else (value,)
        return tuple(positional), named

    @property
    def args(self) -> tuple[Any, ...]:
        return self._split()[0]

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._split()[1]

    def apply_defaults(self) -> None:
        filled = {}
        for name, parameter in self.signature.parameters.items():
            default = () if parameter.kind == _REST else {} if parameter.kind == _KEYWORDS else parameter.default
            if name in self.arguments or default is not _empty:
                filled[name] = self.arguments.get(name, default)
        self.arguments = filled

    def __repr__(self) -> str:
        return f"<BoundArguments ({', '.join([f'{name}={value!r}' for name, value in self.arguments.items()])})>"


class Signature:
    empty = _empty

    def __init__(self, parameters: Any = None, *, return_annotation: Any = _empty) -> None:
        listed = list(parameters or ())
        self.parameters = MappingProxyType({parameter.name: parameter for parameter in listed})
        self.return_annotation = return_annotation
        if len(self.parameters) != len(listed):
            raise ValueError("duplicate parameter name")
        for before, after in zip(listed, listed[1:]):
            if before.kind > after.kind:
                raise ValueError("wrong parameter order")
            if after.kind <= _EITHER and before.default is not _empty and after.default is _empty:
                raise ValueError("non-default argument follows default argument")

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> Any:
        return signature(obj, **options)

    def replace(self, *, parameters: Any = _prim.MISSING, **changes: Any) -> Any:
        parameters = self.parameters.values() if parameters is _prim.MISSING else parameters
        return type(self)(parameters, **{"return_annotation": self.return_annotation, **changes})

    def _bind(self, positional: tuple[Any, ...], named: dict[str, Any], complete: bool) -> BoundArguments:
        bound: dict[str, Any] = {}
        for name, parameter in self.parameters.items():
            kind = parameter.kind
            if kind == _REST:
                bound.update({name: positional} if positional else {})
                positional = ()
            elif positional:
                if kind >= _KEYWORD:
                    break
                if kind == _EITHER and name in named:
                    raise TypeError(f"multiple values for argument {name!r}")
                bound[name], positional = positional[0], positional[1:]
            elif kind == _KEYWORDS:
                bound.update({name: named} if named else {})
                named = {}
            elif kind != _ONLY and name in named:
                bound[name] = named.pop(name)
            elif complete and parameter.default is _empty:
                raise TypeError(f"missing a required {'keyword-only ' * (kind == _KEYWORD)}argument: {name!r}")
        if positional:
            raise TypeError("too many positional arguments")
        for name in named:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        return BoundArguments(self, bound)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(args, kwargs, True)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(args, kwargs, False)

    def _key(self) -> Any:
        listed = self.parameters.values()
        unordered = {item.name: item for item in listed if item.kind == _KEYWORD}
        return [item for item in listed if item.kind != _KEYWORD], unordered, self.return_annotation

    def __eq__(self, other: Any) -> bool:
        return self._key() == other._key() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return len(self.parameters)

    def __str__(self) -> str:
        groups = [[str(item) for item in self.parameters.values() if item.kind == kind] for kind in _Kind]
        only, either, rest, keyword, keywords = groups
        parts = only + ["/"] * bool(only) + either + (rest or ["*"] * bool(keyword)) + keyword + keywords
        result = "" if self.return_annotation is _empty else " -> " + _hint_text(self.return_annotation)
        return f"({', '.join(parts)}){result}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def _of_function(function: Any, hints: dict[str, Any]) -> Signature:
    generated = _prim.get_slot(function, "parameters", None)
    if generated is not None:
        receiver, declared = generated
        kinds = [(name, _EITHER) for name in (receiver, *declared.names[: declared.positional])]
        kinds += [(name, _KEYWORD) for name in declared.names[declared.positional :]]
        defaults = declared.defaults
    else:
        info = _prim.function_info(function)
        if info["origin"] == "model":
            _prim.unsupported("the signature of a library function")
        names, only = info["positional"], info["positional_only"]
        kinds = [(name, _ONLY if at < only else _EITHER) for at, name in enumerate(names)]
        kinds += [(info["var_positional"], _REST), *[(name, _KEYWORD) for name in info["keyword_only"]]]
        kinds += [(info["var_keyword"], _KEYWORDS)]
        defaults = dict(zip(names[::-1], (function.__defaults__ or ())[::-1]), **(function.__kwdefaults__ or {}))
    parameters = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=hints.get(name, _empty))
        for name, kind in kinds
        if name is not None
    ]
    return Signature(parameters, return_annotation=hints.get("return", _empty))


def _without_receiver(whole: Signature) -> Signature:
    listed = list(whole.parameters.values())
    if not listed or listed[0].kind >= _KEYWORD:
        raise ValueError("invalid method signature")
    return whole if listed[0].kind == _REST else whole.replace(parameters=listed[1:])


def _constructor(cls: type) -> Any:
    """Find the function whose parameters, after the first, a call of the class takes. `None` is `object`'s."""
    if isfunction(_prim.lookup(type(cls), "__call__")):
        return type(cls).__call__
    for base in cls.__mro__[:-1]:
        for name in ("__new__", "__init__"):
            if name in vars(base):
                return getattr(base, name)
    return None


def signature(obj: Any, *, follow_wrapped: bool = True, **options: Any) -> Signature:
    def inner(target: Any) -> Signature:
        return signature(target, follow_wrapped=follow_wrapped, **options)

    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if follow_wrapped:
        obj = unwrap(obj, stop=lambda wrapper: hasattr(wrapper, "__signature__") or ismethod(wrapper))
    if ismethod(obj):
        return _without_receiver(inner(obj.__func__))
    if isinstance(getattr(obj, "__signature__", None), Signature):
        return obj.__signature__
    if isfunction(obj):
        return _of_function(obj, get_annotations(obj, **options))
    target = _constructor(obj) if isinstance(obj, type) else type(obj).__call__
    if target is None:
        return Signature()
    if is_partial(obj) or not isfunction(target):
        _prim.unsupported("the signature of a builtin or a partial")
    return _without_receiver(inner(target))


def getfullargspec(func: Any) -> Any:
    whole = signature(func.__func__ if ismethod(func) else func, follow_wrapped=False)
    listed = whole.parameters.values()
    only, either, rest, keyword, keywords = [[item for item in listed if item.kind == kind] for kind in _Kind]
    hints = {item.name: item.annotation for item in listed}
    return namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")(
        [item.name for item in only + either],
        rest[0].name if rest else None,
        keywords[0].name if keywords else None,
        tuple([item.default for item in only + either if item.default is not _empty]) or None,
        [item.name for item in keyword],
        {item.name: item.default for item in keyword if item.default is not _empty} or None,
        {name: hint for name, hint in {"return": whole.return_annotation, **hints}.items() if hint is not _empty},
    )


leave_out(Signature, "format")
