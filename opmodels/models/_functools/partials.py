"""`partial` and `partialmethod`."""

from types import GenericAlias
from typing import Any

import _prim

from .._builtins.redefinition import assign_dict
from .._builtins.support import attribute, deprecate, read_only, undeletable
from .._recursion import guarded_repr

__name__ = "functools"


def _describe(bound: Any) -> str:
    shown = [repr(item) for item in (bound.func, *bound.args)]
    shown += [f"{name}={value!r}" for name, value in bound.keywords.items()]
    return f"{type(bound).__module__}.{type(bound).__qualname__}({', '.join(shown)})"


class partial:
    func = read_only("func")
    args = read_only("args")
    keywords = read_only("keywords")
    __dict__ = attribute(lambda self: _prim.instance_dict(self), assign_dict, undeletable("__dict__"))

    def __new__(cls, func: Any, /, *args: Any, **keywords: Any) -> Any:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if _prim.type_of(func) is partial and not _prim.instance_dict(func):
            func, args, keywords = func.func, func.args + args, {**func.keywords, **keywords}
        self = _prim.new_object(cls)
        _prim.set_slot(self, "func", func)
        _prim.set_slot(self, "args", args)
        _prim.set_slot(self, "keywords", keywords)
        return self

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        fixed = _prim.get_slot(self, "keywords")
        arguments = _prim.get_slot(self, "args") + args
        return _prim.get_slot(self, "func")(*arguments, **({**fixed, **keywords} if fixed else keywords))

    def __reduce__(self) -> Any:
        return type(self), (self.func,), (self.func, self.args, self.keywords, vars(self) or None)

    def __setstate__(self, state: Any, /) -> None:
        if not isinstance(state, tuple) or len(state) != 4:
            raise TypeError("invalid partial state")
        func, args, keywords, attributes = _prim.exact(state)
        if not callable(func) or not isinstance(args, tuple) or not (keywords is None or isinstance(keywords, dict)):
            raise TypeError("invalid partial state")
        _prim.set_slot(self, "func", func)
        _prim.set_slot(self, "args", _prim.exact(args))
        _prim.set_slot(self, "keywords", keywords if type(keywords) is dict else dict.copy(keywords or {}))
        _prim.table_replace(vars(self), attributes or {})

    def __get__(self, instance: object, owner: object = None, /) -> Any:
        if instance is not None:
            change = "functools.partial will be a method descriptor in future Python versions"
            deprecate(change + "; wrap it in staticmethod() if you want to preserve the old behavior", FutureWarning)
        return self

    def __repr__(self) -> str:
        return guarded_repr(self, _describe)

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


class partialmethod:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        if isinstance(func, partialmethod):
            func, args, keywords = func.func, func.args + args, {**func.keywords, **keywords}
        self.func: Any = func
        self.args: tuple[Any, ...] = args
        self.keywords: dict[str, Any] = keywords

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        bind = _prim.MISSING if isinstance(self.func, partial) else _prim.special(self.func, "__get__")
        bound = self.func if bind is _prim.MISSING else bind(obj, cls)
        if bound is not self.func:
            fixed = partial(bound, *self.args, **self.keywords)
            if hasattr(bound, "__self__"):
                fixed.__self__ = bound.__self__
            return fixed

        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return self.func(receiver, *self.args, *args, **{**self.keywords, **keywords})

        vars(method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return method if obj is None else _prim.bind(method, obj)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    __repr__ = _describe
    __class_getitem__ = partial.__dict__["__class_getitem__"]
