import collections.abc
from typing import *

_T = TypeVar("T")
_P = ParamSpec("P")


class _Box(Generic[_T]):
    item: "Optional[List[int]]"

    def __init__(self, item):
        self.item = item


class _Pair[A, B = int](_Box[A]):
    pass


type _Rows[A] = list[A]


def _hints():
    return [
        List[int], Dict[str, List[Any]], Optional[int], Union[int, str, None], Union[int, int], Tuple[int, ...],
        Tuple[()], Callable[[int], None], Callable[..., _T], Callable[_P, int], Literal[1, "a", 1, True], List["int"],
        Annotated[int, "x"], ClassVar[int], Sequence[_T][str], Generator[int], Type[int], List[int] | None, List,
        collections.abc.Callable[[int], str], collections.abc.Mapping[str, int], int | str, Self, Any, int,
    ]


def reprs():
    return [repr(hint) for hint in _hints()]


def parts():
    return [(repr(get_origin(hint)), repr(get_args(hint))) for hint in _hints()]


def equality():
    return Union[int, str] == Union[str, int], Optional[int] == (int | None), List[int] == list[int], len(set(_hints()))


def generics():
    parameters = repr(_Box.__parameters__), repr(_Pair.__type_params__), repr(_Pair[str].__args__)
    return parameters, _Box[int](3).item, [cls.__name__ for cls in _Pair.__mro__], repr(_Rows.__value__), repr(_Rows[int])


def resolved():
    def function(a: "List['int']", b: Annotated[str, 1] = "") -> None: ...

    return repr(get_type_hints(function)), repr(get_type_hints(_Box, globals()))


class _Point(NamedTuple):
    x: int
    y: int = 2

    def total(self):
        return self.x + self.y


def named_tuples(x: int):
    point = _Point(x)
    return point.total(), tuple(point._replace(y=x)), _Point.__annotations__, repr(NamedTuple("A", [("b", int)])(1))


class _Movie(TypedDict, total=False):
    title: Required[str]
    year: int


class _Rated(_Movie):
    stars: int


def typed_dicts():
    return _Rated(title="a"), _Rated.__required_keys__, _Rated.__optional_keys__, is_typeddict(_Movie)


@runtime_checkable
class _Closes(Protocol):
    def close(self): ...


class _Quiet(Protocol[_T]):
    item: _T


class _Door(_Closes):
    pass


def protocols(value: int | float | str[1]):
    closes = isinstance(value, _Closes), isinstance(_Door(), _Closes), isinstance((x for x in ()), _Closes)
    return closes, isinstance(value, SupportsIndex), isinstance(value, Sized), get_protocol_members(_Quiet)


def markers(x: int):
    return NewType("Id", int)(x), cast(str, x), TYPE_CHECKING, isinstance(x, Optional[int])


def errors():
    found = []
    for attempt in (
        lambda: List[int, str], lambda: List[int][str], lambda: isinstance([], List[int]), lambda: isinstance(1, Any),
        lambda: List(), lambda: _Closes(), lambda: isinstance(1, _Quiet), lambda: _Box[int, str], lambda: Union[()],
        lambda: Optional[int, str], lambda: isinstance({}, _Movie), lambda: assert_never(1), lambda: TypeVar("A", int),
    ):
        try:
            attempt()
        except Exception as error:
            found.append(type(error))
    return found
