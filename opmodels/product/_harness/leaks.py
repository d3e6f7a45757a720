"""The job that looks for files, locks and sockets left open. They are stand-ins, and nothing real is opened.

A stand-in never fails, and what it reads is any text. A resource that the caller can still reach is not a leak.
"""

from typing import Any

from _prim import caller_location, draw_bool, host, instance_dict, is_instance, load_model, note

from .draws import any_bytes, any_list, any_str
from .rendering import is_unknown_input
from .targets import load_target

_SEARCH_DEPTH = 3
_LOCKING_NAMES = ("acquire", "lock", "enter", "begin")

_taken: list["Resource"] = []


class Resource:
    kind = "resource"
    is_held = False
    place = ("", 0, "")

    def take(self) -> None:
        self.place = caller_location()
        self.is_held = True
        _taken.append(self)

    def close(self) -> None:
        self.is_held = False

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


class File(Resource):
    kind = "file"

    def __init__(self, file: object, mode: str = "r", *arguments: object, **keywords: object) -> None:
        self.name = file
        self.mode = mode
        self.take()

    @property
    def closed(self) -> bool:
        return not self.is_held

    def read(self, size: object = -1) -> Any:
        return any_bytes() if "b" in self.mode else any_str()

    readline = read

    def readlines(self) -> list[Any]:
        return any_list(1 if draw_bool() else 0, self.read)

    def __iter__(self) -> Any:
        return iter(self.readlines())

    def write(self, data: Any) -> int:
        return len(data)

    def _ignore(self, *arguments: object) -> int:
        return 0

    flush = seek = tell = truncate = writelines = _ignore


class Socket(File):
    kind = "socket"

    def __init__(self, *arguments: object, **keywords: object) -> None:
        super().__init__(None, "b")

    def accept(self) -> tuple["Socket", tuple[str, int]]:
        return Socket(), ("", 0)

    recv = File.read
    send = File.write
    bind = connect = listen = sendall = setblocking = setsockopt = settimeout = shutdown = File._ignore


class Lock(Resource):
    kind = "lock"

    def __init__(self) -> None:
        self.count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if (not blocking or timeout >= 0) and draw_bool():
            return False
        self.count += 1
        if self.count == 1:
            self.take()
        return True

    def close(self) -> None:
        self.count = max(self.count - 1, 0)
        self.is_held = self.count > 0

    def locked(self) -> bool:
        return self.is_held

    __enter__ = acquire
    release = close


def run() -> None:
    instance_dict(load_model("socket")).update(socket=Socket, create_connection=Socket, create_server=Socket)
    instance_dict(load_model("threading")).update(Lock=Lock, RLock=Lock)
    target = load_target(host.file(), host.function())
    target.names.setdefault("open", File)
    call = target.any_call()
    _taken.clear()
    keepers = [call.receiver, call.arguments, call.keywords, target.names]
    try:
        keepers.append(call.run())
    except Exception:
        _report(keepers, target.attribute, "when an exception is raised")
    else:
        _report(keepers, target.attribute, "on some path")


def _report(keepers: list[Any], function: str, when: str) -> None:
    for resource in _taken:
        if resource.kind == "lock":
            if resource.is_held and not any(word in function for word in _LOCKING_NAMES):
                note("leak", f"this lock is not released {when}", resource.place)
        elif resource.is_held and not _holds(keepers, resource, _SEARCH_DEPTH):
            note("leak", f"this {resource.kind} is left open {when}", resource.place)


def _holds(holder: Any, resource: Resource, depth: int) -> bool:
    if holder is resource:
        return True
    if depth < 0 or is_unknown_input(holder):
        return False
    if holder is None or is_instance(holder, (int, float, str, bytes, type)) or callable(holder):
        return False
    if not is_instance(holder, (list, tuple, set, dict)):
        holder = {} if type(holder).__name__ == "module" else instance_dict(holder) or {}
    return any(_holds(item, resource, depth - 1) for item in (holder.values() if is_instance(holder, dict) else holder))
