"""The types of what common clients of the network, of databases and of processes give. Any other member is untyped."""

from collections.abc import Callable, Iterator
from typing import Any

from _prim import MISSING, host, is_concrete, note, set_slot, unsupported

from .._harness.inputs import any_item
from .._harness.places import Place
from .._harness.spelling import is_spelled, open_ended, retell, sketch
from .._import.finding import CLIENTS
from .declared import mark

_SYSTEM = ("os", "platform", "socket", "subprocess")
_MANAGER = dict.fromkeys(("__enter__", "__exit__"), Any)
_ACTION = Callable[..., None]


def is_service(name: str) -> bool:
    """Tell a function that only reads its arguments."""
    return name.startswith(tuple([module + "." for module in CLIENTS + _SYSTEM]))


def _declare(name: str, **members: Any) -> Any:
    cls = type(name, (), {"__annotations__": members})
    mark(cls, {})
    return cls


_BODY = {"status_code": int, "text": str, "content": bytes, "raise_for_status": _ACTION, "close": _ACTION}
_Response = _declare("Response", **_BODY, **_MANAGER, ok=bool, url=str, __bool__=Callable[..., bool])
_HttpxResponse = _declare("Response", **_BODY, is_success=bool, is_error=bool)
_VERBS = ("delete", "get", "head", "options", "patch", "post", "put", "request")
_Session = _declare("Session", **_MANAGER, **dict.fromkeys(_VERBS, Callable[..., _Response]), close=_ACTION)
_Client = _declare("Client", **_MANAGER, **dict.fromkeys(_VERBS, Callable[..., _HttpxResponse]), close=_ACTION)
_Opened = _declare("HTTPResponse", **_MANAGER, status=int, read=Callable[..., bytes], close=_ACTION)


class _Row:
    """It has each column that the program asks for, as the query is not read."""

    def __init__(self, draw: Callable[[Any], Any]) -> None:
        self._draw = draw
        self._cells: dict[Any, Any] = {}
        self._written: list[str] = []

    def __getitem__(self, column: Any) -> Any:
        if not is_concrete(column) or type(column) not in (int, str):
            unsupported("a slice of an arbitrary row, or a column that depends on the input")
        if column not in self._cells:
            self._cells[column] = self._draw(column)
            if is_spelled():
                self._written.append(f"{column!r}: {sketch(self._cells[column])}")
                retell()
        return self._cells[column]

    def __bool__(self) -> bool:
        return True

    def _whole(self, *arguments: object) -> Any:
        unsupported("using an arbitrary row as a whole")

    __iter__ = __len__ = __eq__ = __contains__ = __getattr__ = __repr__ = __hash__ = _whole


def _any_row(cls: Any, arguments: Any, place: Place) -> Any:
    guess = host.planned(place.key("type"))
    if guess is None or guess["form"] == "tuple":
        return any_item(MISSING, place)
    note("assumption", "a row has each column that the program asks for")
    row = _Row(place.bound(lambda known, column: any_item(MISSING, known.within(f"[{column!r}]"))))
    return open_ended(row, lambda: f"{{{', '.join(row._written)}}}" if row._written else "(None,)")


set_slot(_Row, ".builder", _any_row)
_Cursor = _declare(
    "Cursor",
    **_MANAGER,
    fetchone=Callable[..., _Row | None],
    fetchall=Callable[..., list[_Row]],
    fetchmany=Callable[..., list[_Row]],
    rowcount=int,
    lastrowid=int | None,
    close=_ACTION,
    __iter__=Callable[..., Iterator[_Row]],
)
_QUERIES = dict.fromkeys(("execute", "executemany", "executescript"), Callable[..., _Cursor])
_Cursor.__annotations__.update(_QUERIES)
_Connection = _declare(
    "Connection", **_MANAGER, **_QUERIES, cursor=Callable[..., _Cursor], commit=_ACTION, rollback=_ACTION, close=_ACTION
)

_Socket = _declare("socket", **_MANAGER, recv=Callable[..., bytes], send=Callable[..., int])
_Process = _declare("Popen", **_MANAGER, wait=Callable[..., int], poll=Callable[..., int | None])

RESULTS: dict[str, Any] = {
    **{f"requests.{verb}": _Response for verb in _VERBS},
    **{f"httpx.{verb}": _HttpxResponse for verb in _VERBS},
    "requests.Session": _Session,
    "httpx.Client": _Client,
    "urllib.request.urlopen": _Opened,
    **{f"{module}.connect": _Connection for module in ("MySQLdb", "psycopg", "psycopg2", "pymysql", "sqlite3")},
    **dict.fromkeys(("socket.socket", "socket.create_connection"), _Socket),
    **dict.fromkeys(("socket.getfqdn", "socket.gethostbyname", "socket.gethostname", "subprocess.getoutput"), str),
    **dict.fromkeys(("platform.machine", "platform.node", "platform.platform", "platform.release"), str),
    **dict.fromkeys(("os.system", "subprocess.call", "subprocess.check_call"), int),
    "subprocess.getstatusoutput": tuple[int, str],
    "subprocess.run": _declare("CompletedProcess", returncode=int, check_returncode=_ACTION),
    "subprocess.Popen": _Process,
}
