"""The mocks that have special methods, those that are awaited, and those that are made from a spec."""

from typing import Any

from _prim import MISSING, bind, instance_dict, is_instance, lookup, type_of, unsupported

from ...product._contracts.shapes import is_function, kind_of, written_function
from ...product._import import is_placeholder
from ..io import BytesIO, StringIO
from ._calls import DEFAULT, _Call, _CallList
from ._mocks import AWAITS, Mock, NonCallableMock, is_special, signature_of, state

__name__ = "unittest.mock"

_NUMERIC = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_FIXED_RESULTS: dict[str, Any] = {
    **dict.fromkeys(("lt", "gt", "le", "ge"), NotImplemented),
    "int": 1,
    "index": 1,
    "len": 0,
    "float": 1.0,
    "complex": 1j,
    "contains": False,
    "exit": False,
    "aexit": False,
    "bool": True,
}
_AWAITED = ("__aenter__", "__aexit__", "__anext__")
_SPECIALS = (
    *"eq ne getitem setitem delitem iter next hash str enter divmod rdivmod neg pos abs invert round trunc".split(),
    *"floor ceil fspath aiter aenter anext".split(),
    *_FIXED_RESULTS,
    *[prefix + name for name in _NUMERIC for prefix in ("", "r", "i")],
)


class _Special:
    """A special method, which becomes a child of the mock when it is first used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, mock: Any, owner: Any = None) -> Any:
        if mock is None:
            return self
        children = state(mock).children
        if self.name not in children:
            if state(mock).is_sealed:
                unsupported("a special method of a sealed mock")
            child = children[self.name] = AsyncMock() if self.name in _AWAITED else MagicMock()
            state(child).parent, state(child).step = mock, self.name
            _give_default(mock, child, self.name[2:-2])
        return children[self.name]


def _give_default(mock: Any, method: Any, name: str) -> None:
    own = state(method)

    def compare(other: Any) -> Any:
        if own.returned is not DEFAULT:
            return own.returned
        return name == "eq" if other is mock else NotImplemented

    def items() -> Any:
        return iter([] if own.returned is DEFAULT else own.returned)

    if name in _FIXED_RESULTS:
        own.returned = _FIXED_RESULTS[name]
    elif name == "hash":
        own.returned = object.__hash__(mock)
    elif name == "str":
        own.returned = repr(mock)
    elif name == "fspath":
        own.returned = f"{type_of(mock).__name__}/{mock._full_name()}/{id(mock)}"
    elif name in ("eq", "ne", "iter", "aiter"):
        own.effect = items if name == "iter" else (lambda: _awaitable(items())) if name == "aiter" else compare


async def _awaitable(items: Any) -> Any:
    for item in items:
        yield item


_METHODS = {f"__{name}__": _Special(f"__{name}__") for name in _SPECIALS}


class _Magic(NonCallableMock):
    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        super().mock_add_spec(spec, spec_set)
        cls, names = type_of(self), state(self).names
        for name, method in _METHODS.items():
            if names is None or name in names:
                setattr(cls, name, instance_dict(cls).get(name, method))
            elif name in instance_dict(cls):
                delattr(cls, name)

    def _child_class(self, step: str) -> Any:
        return type_of(self).__mro__[1] if callable(self) else MagicMock


class NonCallableMagicMock(_Magic):
    pass


class MagicMock(_Magic, Mock):
    pass


class PropertyMock(Mock):
    def _child_class(self, step: str) -> Any:
        return MagicMock

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self()

    def __set__(self, instance: Any, value: Any) -> None:
        self(value)


class AsyncMock(_Magic, Mock):
    def _forget(self) -> None:
        super()._forget()
        vars(self).update(zip(AWAITS, (0, None, _CallList())))

    def _child_class(self, step: str) -> Any:
        """What a spec has, and does not await, is not awaited here either."""
        names = state(self).names
        return MagicMock if names is not None and step in names else AsyncMock

    async def _awaited(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        own = state(self)
        vars(self).update(await_count=self.await_count + 1, await_args=_Call((args, kwargs)))
        self.await_args_list.append(self.await_args)
        try:
            result = self._effect(args, kwargs)
        except StopIteration:
            raise StopAsyncIteration
        if own.effect is not None and _is_async(own.effect):
            result = await result
        if result is not DEFAULT:
            return result
        result = self._result(args, kwargs)
        return await result if own.returned is DEFAULT and _is_async(own.wrapped) else result

    def assert_awaited(self) -> None:
        self._expect(self.await_count != 0, "to have been awaited")

    def assert_not_awaited(self) -> None:
        self._expect(self.await_count == 0, "to not have been awaited")

    def assert_awaited_once(self) -> None:
        self._expect(self.await_count == 1, "to have been awaited once")

    def assert_awaited_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._expect_last(self.await_args, args, kwargs, "awaited")

    def assert_awaited_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: Any, **kwargs: Any) -> None:
        self._expect_among(self.await_args_list, [_Call((args, kwargs))], True, "awaited")

    def assert_has_awaits(self, calls: Any, any_order: bool = False) -> None:
        self._expect_among(self.await_args_list, calls, any_order, "awaited")


def _is_async(function: Any) -> bool:
    return is_instance(function, AsyncMock) or (not is_placeholder(function) and kind_of(function) == "coroutine")


def class_for(original: Any) -> Any:
    is_wrapped = is_instance(original, (staticmethod, classmethod))
    return AsyncMock if _is_async(original.__func__ if is_wrapped else original) else MagicMock


def create_autospec(spec: Any, spec_set: bool = False, instance: bool = False, **kwargs: Any) -> Any:
    mock = _autospec(spec, spec_set, instance, False)
    state(mock).name = kwargs.pop("name", None)
    kwargs.pop("unsafe", None)
    mock.configure_mock(**kwargs)
    if is_function(spec):
        # Like the function, it takes the instance when it is an attribute of a class.
        type_of(mock).__get__ = lambda self, receiver, owner=None: self if receiver is None else bind(self, receiver)
        vars(mock).update(__name__=spec.__name__)
    return mock


def _autospec(spec: Any, is_set: bool, as_instance: bool, skips_self: bool) -> Any:
    if is_placeholder(spec):
        unsupported("a mock whose spec cannot be analysed")
    spec = type_of(spec) if type_of(spec) in (list, tuple) else spec
    is_class = is_instance(spec, type)
    if is_instance(spec, property) or type_of(spec).__name__ == "member_descriptor":
        return MagicMock()
    is_callable = lookup(spec, "__call__") is not MISSING if is_class and as_instance else callable(spec)
    cls = (AsyncMock if _is_async(spec) else MagicMock) if is_callable else NonCallableMagicMock
    mock = cls(spec_set=spec) if is_set else cls(spec=spec)
    own = state(mock)
    own.checks_calls = True
    if is_callable:
        own.shape = signature_of(spec.__call__, True) if is_class and as_instance else signature_of(spec, skips_self)

    def make_child(step: str) -> Any:
        if step == "()":
            return _autospec(spec, is_set, True, False) if is_class and not as_instance else MISSING
        if is_special(step) or is_function(written_function(spec)):
            return MISSING
        return _autospec(getattr(spec, step), is_set, False, is_class and is_function(lookup(spec, step)))

    own.make_child = make_child
    return mock


_OF_A_FILE = (
    "__enter__ __exit__ __iter__ __next__ buffer close closed detach encoding errors fileno flush isatty "
    "line_buffering name newlines read readable readinto readline readlines seek seekable tell truncate writable "
    "write writelines"
).split()


def mock_open(mock: Any = None, read_data: Any = "") -> Any:
    """Each call starts the data again, and gives the one handle."""
    handle = MagicMock(spec=_OF_A_FILE)
    streams: list[Any] = []

    def rewind(*args: Any, **kwargs: Any) -> Any:
        streams[:] = [BytesIO(read_data) if is_instance(read_data, bytes) else StringIO(read_data)]
        return DEFAULT

    def serve(name: str) -> None:
        method = getattr(handle, name)

        def read(*args: Any, **kwargs: Any) -> Any:
            return getattr(streams[0], name)(*args, **kwargs) if method.return_value is None else DEFAULT

        method.return_value, method.side_effect = None, read

    rewind()
    for name in ("read", "readline", "readlines", "__next__"):
        serve(name)
    handle.__iter__.side_effect = lambda: iter(streams[0])
    handle.__enter__.return_value, handle.write.return_value = handle, None
    handle.__exit__.side_effect = lambda *details: handle.close() and None
    mock = MagicMock(name="open") if mock is None else mock
    mock.side_effect, mock.return_value = rewind, handle
    return mock
