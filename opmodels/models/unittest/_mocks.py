"""`Mock`. Each has a class of its own, on which special methods and properties can be set."""

from typing import Any

from _prim import (
    MISSING,
    function_info,
    get_slot,
    instance_dict,
    is_instance,
    load_model,
    lookup,
    new_object,
    set_slot,
    type_of,
    unsupported,
)

from ...product._contracts.shapes import Shape, is_function, kind_of, shape_of, written_function
from ...product._import import is_placeholder
from ._calls import DEFAULT, _Call, _CallList, parts_of

__name__ = "unittest.mock"

_TYPOS = ("assert", "assret", "asert", "aseert", "assrt")
_UNPREFIXED = ("any_call", "called", "called_once", "called_once_with", "called_with", "has_calls", "not_called")
_FIXED = ("__getattr__", "__setattr__", "__init__", "__new__", "__prepare__", "__instancecheck__", "__del__")
_NO_METHODS = ("__name__", "__qualname__", "__doc__", "__module__", "__wrapped__", "__version__", "__annotations__")
RECORDS = ("called", "call_count", "call_args", "call_args_list", "mock_calls", "method_calls")
AWAITS = ("await_count", "await_args", "await_args_list")
_DELETED = object()


class State:
    """All of a mock that is not an attribute of its own. `step` is how its parent reaches it: a name, or `()`."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.parent: Any = None
        self.step = ""
        self.children: dict[str, Any] = {}
        self.returned: Any = DEFAULT
        self.effect: Any = None
        self.wrapped: Any = None
        self.spec: Any = None
        self.spec_class: Any = None
        self.names: list[str] | None = None
        self.is_spec_set = False
        self.shape: Shape | None = None
        self.checks_calls = False
        self.make_child: Any = None
        self.is_unsafe = self.is_sealed = False


def state(mock: Any) -> State:
    return get_slot(mock, ".mock")


def is_mock(value: Any) -> bool:
    return get_slot(value, ".mock", None) is not None


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def signature_of(spec: Any, skips_self: bool) -> Shape | None:
    """Give `None` for what CPython has in C, as it often does too."""
    if not callable(spec) or is_placeholder(spec):
        return None
    written = written_function(spec)
    if (
        is_function(written)
        and function_info(written)["origin"] == "model"
        and get_slot(written, "parameters") is MISSING
    ):
        unsupported("a mock with the signature of a function of the standard library")
    return shape_of(spec).given(int(skips_self), {})


class NonCallableMock:
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        mock = new_object(type(cls.__name__, (cls,), {"__doc__": None, "__module__": cls.__module__}))
        set_slot(mock, ".mock", State())
        return mock

    def __init__(
        self,
        spec: Any = None,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        *,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        own = state(self)
        own.name, own.wrapped, own.is_unsafe = name, wraps, unsafe
        self._forget()
        self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        self.configure_mock(**kwargs)

    def _forget(self) -> None:
        vars(self).update(zip(RECORDS, (False, 0, None, _CallList(), _CallList(), _CallList())))

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        own = state(self)
        if is_mock(spec) or is_placeholder(spec):
            unsupported("a mock whose spec is a mock, or cannot be analysed")
        own.is_spec_set = bool(spec_set)
        if spec is None or type_of(spec) in (list, tuple):
            own.names = None if spec is None else list(spec)
            return
        own.spec, own.spec_class = spec, spec if is_instance(spec, type) else type_of(spec)
        own.names = dir(spec)

    def configure_mock(self, /, **kwargs: Any) -> None:
        for path in sorted(kwargs, key=lambda path: path.count(".")):
            *steps, last = path.split(".")
            holder = self
            for step in steps:
                holder = getattr(holder, step)
            setattr(holder, last, kwargs[path])

    def attach_mock(self, mock: Any, attribute: str) -> None:
        state(mock).parent = state(mock).name = None
        setattr(self, attribute, mock)

    def reset_mock(self, visited: Any = (), *, return_value: bool = False, side_effect: bool = False) -> None:
        if any([other is self for other in visited]):
            return
        own, visited = state(self), (*visited, self)
        self._forget()
        own.returned = DEFAULT if return_value and not is_special(own.step) else own.returned
        own.effect = None if side_effect else own.effect
        for child in own.children.values():
            if is_mock(child):
                child.reset_mock(visited, return_value=return_value, side_effect=side_effect)
        if is_mock(own.returned):
            own.returned.reset_mock(visited)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return state(self).spec_class or type_of(self)

    @property
    def return_value(self) -> Any:
        own = state(self)
        if own.returned is DEFAULT and own.wrapped is None:
            own.returned = self._child("()", None)
        return own.returned

    @return_value.setter
    def return_value(self, value: Any) -> None:
        state(self).returned = value
        self._adopt(value, "()")

    @property
    def side_effect(self) -> Any:
        return state(self).effect

    @side_effect.setter
    def side_effect(self, effect: Any) -> None:
        is_items = (
            not callable(effect) and hasattr(type_of(effect), "__iter__") and not is_instance(effect, BaseException)
        )
        state(self).effect = iter(effect) if is_items else effect

    def _child_class(self, step: str) -> Any:
        return type_of(self).__mro__[1] if callable(self) else Mock

    def _child(self, step: str, wrapped: Any) -> Any:
        own = state(self)
        if own.is_sealed and own.make_child is None:
            raise AttributeError(f"{self._full_name()}{'' if step == '()' else '.'}{step}")
        child = MISSING if own.make_child is None else own.make_child(step)
        if child is MISSING:
            member = None if own.spec is None else getattr(own.spec_class, step, None)
            is_async = member is not None and kind_of(written_function(member)) == "coroutine"
            child = (async_class() if is_async else self._child_class(step))(wraps=wrapped)
        if is_mock(child):
            state(child).parent, state(child).step = self, step
        return child

    def _adopt(self, value: Any, step: str) -> bool:
        """A mock with no name and no parent becomes a child, so that its calls are recorded here too."""
        if not is_mock(value) or state(value).name or state(value).parent is not None:
            return False
        ancestor = self
        while ancestor is not None and ancestor is not value:
            ancestor = state(ancestor).parent
        if ancestor is None:
            state(value).parent, state(value).step = self, step
        return ancestor is None

    def __getattr__(self, name: str) -> Any:
        own = state(self)
        is_listed = own.names is not None and name in own.names
        if is_special(name) or (own.names is not None and not is_listed):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if not own.is_unsafe and not is_listed and (name.startswith(_TYPOS) or name in _UNPREFIXED):
            raise AttributeError(f"{name!r} is not a valid assertion")
        if name not in own.children:
            own.children[name] = self._child(name, None if own.wrapped is None else getattr(own.wrapped, name))
        if own.children[name] is _DELETED:
            raise AttributeError(name)
        return own.children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        own = state(self)
        if name == "__class__":
            own.spec_class = value
        elif name in ("return_value", "side_effect", *RECORDS, *AWAITS):
            object.__setattr__(self, name, value)
        elif own.is_spec_set and own.names is not None and name not in own.names and name not in vars(self):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        elif name in _FIXED:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        elif is_special(name) and name not in _NO_METHODS and callable(value):
            if own.names is not None and name not in own.names:
                raise AttributeError(f"Mock object has no attribute {name!r}")
            if self._adopt(value, name):
                own.children[name] = value
            setattr(type_of(self), name, value if is_mock(value) else lambda *args, **kwargs: value(*args, **kwargs))
        else:
            if own.is_sealed and not is_mock(value) and not hasattr(self, name):
                raise AttributeError(f"Cannot set {self._full_name()}.{name}")
            if self._adopt(value, name):
                own.children[name] = value
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        own = state(self)
        if name in instance_dict(type_of(self)):
            delattr(type_of(self), name)
        elif vars(self).pop(name, _DELETED) is _DELETED and own.children.get(name) is _DELETED:
            raise AttributeError(name)
        own.children[name] = _DELETED

    def __dir__(self) -> Any:
        unsupported("dir() of a mock")

    def _full_name(self) -> str:
        own = state(self)
        if own.parent is None:
            return own.name or "mock"
        return own.parent._full_name() + ("" if own.step == "()" else ".") + own.step

    def __repr__(self) -> str:
        own = state(self)
        name = "" if self._full_name() == "mock" else f" name={self._full_name()!r}"
        spec = "" if own.spec_class is None else f" spec{'_set' * own.is_spec_set}={own.spec_class.__name__!r}"
        return f"<{type_of(self).__name__}{name}{spec} id='{id(self)}'>"

    def _normal(self, entry: Any) -> Any:
        """With a spec, an argument matches whether it was passed by position or by name."""
        name, args, kwargs = parts_of(entry)
        holder: Any = self
        for step in name.replace("()", "").split(".") if name else ():
            holder = state(holder).children.get(step) if is_mock(holder) else None
        shape = state(holder).shape or signature_of(state(holder).spec, False) if is_mock(holder) else None
        if shape is None:
            return entry
        bound = shape.bind(args, kwargs)
        if bound is None:
            return object()
        passed = [*shape.positional[: len(args)], *kwargs, shape.rest, shape.options]
        return _Call((name, (), {key: value for key, value in bound.items() if key in passed}))

    def _expect(self, holds: object, wish: str) -> None:
        if not holds:
            raise AssertionError(f"Expected '{self._full_name()}' {wish}.")

    def _expect_last(self, last: Any, args: Any, kwargs: Any, verb: str) -> None:
        holds = last is not None and self._normal(last) == self._normal(_Call((args, kwargs)))
        self._expect(holds, f"to have last been {verb} with other arguments")

    def _expect_among(self, entries: Any, wanted: Any, any_order: bool, verb: str) -> None:
        found, wanted = _CallList([self._normal(entry) for entry in entries]), [self._normal(entry) for entry in wanted]
        self._expect(any_order or wanted in found, f"to have been {verb} in that sequence")
        for entry in wanted if any_order else ():
            self._expect(entry in found, f"to have been {verb} with those arguments")
            found.remove(entry)

    def assert_not_called(self) -> None:
        self._expect(self.call_count == 0, "to not have been called")

    def assert_called(self) -> None:
        self._expect(self.call_count != 0, "to have been called")

    def assert_called_once(self) -> None:
        self._expect(self.call_count == 1, "to have been called once")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._expect_last(self.call_args, args, kwargs, "called")

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_called_once()
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        self._expect_among(self.call_args_list, [_Call((args, kwargs))], True, "called")

    def assert_has_calls(self, calls: Any, any_order: bool = False) -> None:
        self._expect_among(self.mock_calls, calls, any_order, "called")


class Mock(NonCallableMock):
    def __init__(
        self,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        **kwargs: Any,
    ) -> None:
        state(self).returned = return_value
        super().__init__(spec, wraps, name, spec_set, **kwargs)
        self.side_effect = side_effect

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._record(args, kwargs)
        if lookup(type_of(self), "_awaited") is not MISSING:
            return self._awaited(args, kwargs)
        result = self._effect(args, kwargs)
        return self._result(args, kwargs) if result is DEFAULT else result

    def _record(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        own = state(self)
        if own.checks_calls and own.shape is not None and own.shape.bind(args, kwargs) is None:
            raise TypeError(f"the arguments do not fit the signature of {self._full_name()}")
        vars(self).update(called=True, call_count=self.call_count + 1, call_args=_Call((args, kwargs)))
        self.call_args_list.append(self.call_args)
        self.mock_calls.append(_Call(("", args, kwargs)))
        path, is_method = "", True
        while own.parent is not None:
            path = own.step + ("." if path and not path.startswith("()") else "") + path
            is_method = is_method and own.step != "()" and not is_special(own.step)
            own.parent.mock_calls.append(_Call((path, args, kwargs)))
            if is_method:
                own.parent.method_calls.append(_Call((path, args, kwargs)))
            own = state(own.parent)

    def _effect(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        effect = state(self).effect
        if effect is None:
            return DEFAULT
        if callable(effect) and not _is_exception(effect):
            return effect(*args, **kwargs)
        result = effect if _is_exception(effect) else next(effect)
        if _is_exception(result):
            raise result
        return result

    def _result(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        own = state(self)
        return (
            own.wrapped(*args, **kwargs) if own.returned is DEFAULT and own.wrapped is not None else self.return_value
        )


def _is_exception(value: Any) -> bool:
    return is_instance(value, BaseException) or (is_instance(value, type) and issubclass(value, BaseException))


def async_class() -> Any:
    return load_model("unittest._magic").AsyncMock


def seal(mock: Any) -> None:
    own = state(mock)
    own.is_sealed = True
    for child in (*own.children.values(), own.returned):
        if is_mock(child) and state(child).parent is mock and state(child).names is None:
            seal(child)
