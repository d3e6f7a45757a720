"""The parameters of a function or of any other callable, as `inspect.signature` sees them, and wrappers for it."""

from typing import Any

from _prim import MISSING, function_info, get_attribute, get_slot, instance_dict, is_instance, lookup, type_of

type Names = dict[str, Any]

_COPIED = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")


class Shape:
    """The first `only` of `positional` cannot be passed by name. `rest` and `options` are `*rest` and `**options`."""

    def __init__(
        self,
        positional: tuple[str, ...],
        keyword_only: tuple[str, ...],
        defaults: Names,
        only: int = 0,
        rest: str | None = None,
        options: str | None = None,
    ) -> None:
        self.positional = positional
        self.keyword_only = keyword_only
        self.defaults = defaults
        self.only = only
        self.rest = rest
        self.options = options
        self.names = tuple([name for name in (*positional, rest, *keyword_only, options) if name is not None])

    def given(self, count: int, keywords: Names) -> "Shape":
        """Give what is left once some arguments are fixed."""
        only = max(self.only - count, 0)
        return Shape(
            self.positional[count:], self.keyword_only, self.defaults | keywords, only, self.rest, self.options
        )

    def bind(self, arguments: tuple[Any, ...], keywords: Names) -> Names | None:
        """Name the arguments of a call, or give `None` when they do not fit."""
        positional = self.positional
        names = dict(zip(positional, arguments))
        extra = {}
        for name, value in keywords.items():
            if name in positional[self.only :] or name in self.keyword_only:
                if name in names:
                    return None
                names[name] = value
            else:
                extra[name] = value
        if self.rest is not None:
            names[self.rest] = arguments[len(positional) :]
        elif len(arguments) > len(positional):
            return None
        if self.options is not None:
            names[self.options] = extra
        elif extra:
            return None
        bound = {}
        for name in self.names:
            if name not in names and name not in self.defaults:
                return None
            bound[name] = names[name] if name in names else self.defaults[name]
        return bound


def is_function(value: object) -> bool:
    return bool(type_of(value).__name__ == "function")


def kind_of(function: Any) -> str:
    """Tell what a call of this very function gives: a `generator`, a `coroutine`, and so on."""
    if type_of(function).__name__ == "method":
        return kind_of(function.__func__)
    if _is_partial(function):
        return kind_of(function.func)
    return function_info(function)["kind"] if is_function(function) else "plain"


def written_function(function: Any) -> Any:
    while not is_instance(function, type) and get_attribute(function, "__wrapped__", None) is not None:
        function = function.__wrapped__
    return function


def shape_of(callee: Any) -> Shape:
    """A builtin is taken to accept anything."""
    if type_of(callee).__name__ == "method":
        return shape_of(callee.__func__).given(1, {})
    callee = written_function(callee)
    if is_function(callee):
        return _shape_of_function(callee)
    if _is_partial(callee):
        return shape_of(callee.func).given(len(callee.args), callee.keywords)
    if is_instance(callee, type):
        methods = [get_attribute(callee, "__new__"), get_attribute(callee, "__init__")]
    else:
        methods = [lookup(type_of(callee), "__call__")]
    for method in methods:
        if is_function(method):
            return shape_of(method).given(1, {})
    return Shape((), (), {}, 0, "args", "kwargs")


def _is_partial(value: object) -> bool:
    return bool(type_of(value).__name__ == "partial" and type_of(value).__module__ == "functools")


def _shape_of_function(function: Any) -> Shape:
    generated = get_slot(function, "parameters", None)
    if generated is not None:
        receiver, declared = generated
        names, count = declared.names, declared.positional
        return Shape((receiver, *names[:count]), names[count:], declared.defaults)
    info = function_info(function)
    defaults = dict(zip(info["positional"][::-1], info["defaults"][::-1])) | info["keyword_defaults"]
    rest, options = info["var_positional"], info["var_keyword"]
    return Shape(info["positional"], info["keyword_only"], defaults, info["positional_only"], rest, options)


def imitate(wrapper: Any, function: Any) -> Any:
    """`functools.update_wrapper`."""
    is_builtin = type_of(function).__name__ == "builtin_function_or_method"
    for name in ("__name__", "__qualname__") if is_builtin else _COPIED:
        value = get_attribute(function, name, MISSING)
        if value is not MISSING:
            setattr(wrapper, name, value)
    instance_dict(wrapper).update({} if is_builtin else get_attribute(function, "__dict__", {}))
    wrapper.__wrapped__ = function
    return wrapper
