"""`patch`, and what it shares with pytest's `monkeypatch`."""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    get_attribute,
    get_slot,
    instance_dict,
    is_instance,
    load_builtin,
    note,
    set_slot,
    type_of,
    unsupported,
)

from ...product._contracts.shapes import imitate, kind_of
from ...product._import import import_name, is_placeholder, modules
from ...product._world import process
from ._calls import DEFAULT
from ._magic import NonCallableMagicMock, class_for, create_autospec
from ._mocks import NonCallableMock


def resolve(path: str) -> Any:
    """Follow a dotted name, importing the modules that it names."""
    prefix, *rest = path.split(".")
    holder = import_name(prefix, False)
    for name in rest:
        prefix += "." + name
        if not is_placeholder(holder) and not hasattr(holder, name) and hasattr(holder, "__path__"):
            import_name(prefix, False)
        holder = modules[prefix] if is_placeholder(holder) and prefix in modules else getattr(holder, name)
    return holder


def current_value(target: Any, name: str) -> Any:
    """Give `MISSING` if there is none. What a module that cannot be analysed has is a placeholder too."""
    if is_placeholder(target):
        return get_slot(target, ".patched " + name, target)
    own = (instance_dict(target) or {}).get(name, MISSING)
    return get_attribute(target, name, MISSING) if own is MISSING else own


def replace(target: Any, name: str, value: Any) -> Callable[[], object]:
    """Set an attribute, and give what puts it back."""
    if is_placeholder(target):
        slot, former = ".patched " + name, get_slot(target, ".patched " + name)
        set_slot(target, slot, value)
        return lambda: set_slot(target, slot, former)
    if type_of(target).__name__ == "module" and get_slot(target, ".model", False):
        # A model does not make the calls that CPython's library would.
        note("assumption", f"the standard library itself does not use the patched `{target.__name__}.{name}`")
    former, is_own = current_value(target, name), name in (instance_dict(target) or {})
    setattr(target, name, value)

    def undo() -> None:
        if not is_own:
            delattr(target, name)
        if former is not MISSING and (is_own or not hasattr(target, name)):
            setattr(target, name, former)

    return undo


class _Patcher:
    """What makes a change may also decorate a function, or the tests of a class."""

    def __init__(self) -> None:
        self._undoings: list[Callable[[], object]] = []

    def __enter__(self) -> Any:
        raise NotImplementedError

    def __exit__(self, *details: object) -> None:
        self._undoings.pop()()

    def start(self) -> Any:
        result = self.__enter__()
        _started.append(self)
        return result

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__()

    def _gives(self) -> list[str | None]:
        """List the arguments that a decorated function gets, with `None` for a positional one."""
        return []

    def __call__(self, function: Any) -> Any:
        if is_instance(function, type):
            for name in dir(function):
                if name.startswith("test") and callable(getattr(function, name)):
                    setattr(function, name, self(getattr(function, name)))
            return function
        if get_slot(function, ".patchers", None) is not None:
            # The innermost patch gives the first argument.
            return _patching(function.__wrapped__, (*get_slot(function, ".patchers"), self))
        return _patching(function, (self,))


_started: list[_Patcher] = []


def _end(patchers: Any) -> None:
    for patcher in patchers:
        patcher.__exit__()


def _patching(function: Any, patchers: tuple[_Patcher, ...]) -> Any:
    def begin(entered: list[_Patcher], arguments: list[Any], keywords: dict[str, Any]) -> None:
        for patcher in patchers:
            given = patcher.__enter__()
            entered.insert(0, patcher)
            if patcher._gives() == [None]:
                arguments.append(given)
            elif patcher._gives():
                keywords.update(given)

    def plain(*args: Any, **keywords: Any) -> Any:
        entered: list[_Patcher] = []
        arguments = list(args)
        try:
            begin(entered, arguments, keywords)
            return function(*arguments, **keywords)
        finally:
            _end(entered)

    async def awaiting(*args: Any, **keywords: Any) -> Any:
        entered: list[_Patcher] = []
        arguments = list(args)
        try:
            begin(entered, arguments, keywords)
            return await function(*arguments, **keywords)
        finally:
            _end(entered)

    names = [name for patcher in patchers for name in patcher._gives()]
    wrapper = imitate(awaiting if kind_of(function) == "coroutine" else plain, function)
    set_slot(wrapper, ".patchers", patchers)
    set_slot(wrapper, ".supplies", lambda given: [it for it in given[names.count(None) :] if it.name not in names])
    return wrapper


class _Attribute(_Patcher):
    def __init__(
        self,
        find: Callable[[], Any],
        attribute: str,
        new: Any = DEFAULT,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        *,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        if new is not DEFAULT and (new_callable or autospec or kwargs):
            unsupported("a patch that is given both a value and how to make one")
        self.find, self.attribute, self.new, self.create = find, attribute, new, create
        self.spec, self.spec_set, self.autospec = [None if it is False else it for it in (spec, spec_set, autospec)]
        self.new_callable = new_callable
        self.kwargs: Any = kwargs

    def _gives(self) -> list[str | None]:
        return [None] if self.new is DEFAULT else []

    def __enter__(self) -> Any:
        target, name = self.find(), self.attribute
        original = current_value(target, name)
        is_builtin = type_of(target).__name__ == "module" and name[0] != "_" and load_builtin(name) is not MISSING
        if original is MISSING and not (self.create or is_builtin):
            raise AttributeError(f"the target of the patch does not have the attribute {name!r}")
        value = self._mock(target, original) if self.new is DEFAULT else self.new
        self._undoings.append(replace(target, name, value))
        return value

    def _mock(self, target: Any, original: Any) -> Any:
        if self.autospec is not None:
            is_unbound = self.autospec is True and is_instance(original, (staticmethod, classmethod))
            spec = (
                getattr(target, self.attribute) if is_unbound else original if self.autospec is True else self.autospec
            )
            mock = create_autospec(spec, self.spec_set is not None, **{"name": self.attribute} | self.kwargs)
            if is_unbound and "__get__" in instance_dict(type_of(mock)):
                del type_of(mock).__get__
            return mock
        spec = self.spec if self.spec_set is None or self.spec_set is True and self.spec is not None else self.spec_set
        spec = original if spec is True else spec
        specs = {} if spec is None else {"spec" if self.spec_set is None else "spec_set": spec}
        cls = self.new_callable or class_for(original if spec is None else spec)
        if self.new_callable is None and spec is not None and not _is_called(spec):
            cls = NonCallableMagicMock
        is_mock_class = is_instance(cls, type) and issubclass(cls, NonCallableMock)
        mock = cls(**({"name": self.attribute} if is_mock_class else {}) | specs | self.kwargs)
        if is_mock_class and spec is not None and is_instance(original, type) and "return_value" not in self.kwargs:
            mock.return_value = (cls if "__call__" in dir(spec) else NonCallableMagicMock)(**specs)
        return mock


def _is_called(spec: Any) -> bool:
    return "__call__" in spec if type_of(spec) in (list, tuple) else callable(spec)


class _Multiple(_Patcher):
    def __init__(self, patchers: list[_Attribute]) -> None:
        super().__init__()
        self.patchers = patchers

    def _gives(self) -> list[str | None]:
        return [patcher.attribute for patcher in self.patchers if patcher.new is DEFAULT]

    def __enter__(self) -> Any:
        values = {patcher.attribute: patcher.__enter__() for patcher in self.patchers}
        self._undoings.append(lambda: _end(self.patchers[::-1]))
        return {name: value for name, value in values.items() if name in self._gives()}


class _Entries(_Patcher):
    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> None:
        super().__init__()
        self.in_dict, self.values, self.clear = in_dict, dict(values) | kwargs, clear

    def __enter__(self) -> Any:
        table = resolve(self.in_dict) if is_instance(self.in_dict, str) else self.in_dict
        is_environment = "os" in modules and type(table) is modules["os"]._Environ
        restore = process.save_environment() if is_environment else None
        former = {} if is_environment else {key: table[key] for key in list(table)}
        if self.clear:
            table.clear()
        for key, value in self.values.items():
            table[key] = value

        def undo() -> None:
            for key in list(table):
                table.pop(key, None)
            table.update(former)

        self._undoings.append(restore or undo)
        return table


def patch(target: Any, *args: Any, **kwargs: Any) -> Any:
    if not is_instance(target, str) or "." not in target:
        raise TypeError("Need a valid target to patch.")
    holder, _, name = target.rpartition(".")
    return _Attribute(lambda: resolve(holder), name, *args, **kwargs)


def _object(target: Any, attribute: str, *args: Any, **kwargs: Any) -> Any:
    if type_of(target) is str:
        raise TypeError("the target must be the actual object to be patched, not a str")
    return _Attribute(lambda: target, attribute, *args, **kwargs)


def _multiple(target: Any, **values: Any) -> Any:
    options = {
        name: values.pop(name) for name in ("spec", "create", "spec_set", "autospec", "new_callable") if name in values
    }
    if not values:
        raise ValueError("Must supply at least one keyword argument with patch.multiple")

    def find() -> Any:
        return resolve(target) if is_instance(target, str) else target

    return _Multiple([_Attribute(find, name, value, **options) for name, value in values.items()])


def _stop_all() -> None:
    while _started:
        _started.pop().__exit__()


vars(patch).update(object=_object, dict=_Entries, multiple=_multiple, stopall=_stop_all)
