"""The file system: a table from path to file, filled as the program looks. Nothing real is ever written.

The data files of packages are read from the disk. Any other path may hold any bytes, be a folder, be missing or be
forbidden. A failure to open it counts only if the program goes on from it, or knew that it would come.
"""

from os import fsdecode, fsencode, fspath
from os.path import normpath
from typing import Any

from _prim import blocked, draw_bytes, draw_int, get_slot, host, instance_dict, is_concrete, is_stand_in, note

from .._harness.draws import IS_LIVE, most_items
from .._import import loading, modules, paths
from . import allow, any_system_text, shown_under, unless_handled

FILE, MISSING_FILE, FOLDER, FORBIDDEN = range(4)
_ERRORS = {
    MISSING_FILE: (2, "No such file or directory"),
    FOLDER: (21, "Is a directory"),
    FORBIDDEN: (13, "Permission denied"),
}


class Entry:
    """What a path names. It `is_known` once the program has tested or made it, and `is_input` until it writes it."""

    __slots__ = ("data", "is_input", "is_known", "is_listed", "kind", "refusal", "status", "writers")

    def __init__(self, kind: int, data: bytes = b"", is_input: bool = False) -> None:
        self.kind = kind
        self.data = data
        self.is_input = is_input
        self.is_known = not is_input
        self.is_listed = False
        """Whether it is a folder that the program has made or listed, so that all it holds has an entry."""
        self.refusal: int | None = None
        """The kind whose error a write gets, where `FILE` is none. It is drawn at the first write."""
        self.status: tuple[int, int, int] | None = None
        """The permission bits, the time of the last change, and the size if there are no `data` to count."""
        self.writers = 0
        """How many open streams may hold bytes that they have not flushed."""


_entries: dict[str, Entry] = {}
_own_folders: list[str] = []
"""The temporary folders, in which the program knows all that there is."""


def key_of(path: Any) -> str:
    if isinstance(path, int):
        blocked("using a file descriptor")
    name: str = str.__str__(fsdecode(path))
    if not name.isascii():
        fsencode(name)
    if "\0" in name:
        raise ValueError("embedded null byte")
    return normpath(name) if name and is_concrete(name) else name


def entry_of(key: str) -> Entry:
    if key not in _entries:
        _entries[key] = _fixed(key) or _drawn(key)
    return _entries[key]


def _fixed(key: str) -> Entry | None:
    if key in ("/", ".", ".."):
        return Entry(FOLDER)
    if key == "/dev/null":
        blocked("using a device")
    if not key or key.startswith(tuple(_own_folders)):
        entry = Entry(MISSING_FILE)
        entry.refusal, entry.is_known = (FILE, True) if key else (MISSING_FILE, False)
        return entry
    is_installed = _is_data(key) if is_concrete(key) and key[0] == "/" else None
    if is_installed is None:
        return None
    if host.is_dir(key):
        return Entry(FOLDER)
    text = host.read_file(key) if host.is_file(key) else None
    if text is None and host.is_file(key):
        blocked("reading a data file that is too large or forbidden")
    return Entry(FILE, text.encode("latin-1")) if text is not None else Entry(MISSING_FILE) if is_installed else None


def _is_data(path: str) -> bool | None:
    """Tell whether the package that holds a path is installed. `None` if no loaded package holds it."""
    for name, module in list(modules.items()):
        if "." not in name and module is not None and not is_stand_in(module) and get_slot(module, "origin", None):
            names = instance_dict(module)
            if path == names.get("__file__"):
                return True
            for folder in names.get("__path__", ()) if names.get("__file__") else ():
                if (path + "/").startswith(host.absolute(folder) + "/"):
                    return get_slot(module, "origin") == "library" or len(paths.installed_roots) > 0
        elif "." in name and module is not None and not is_stand_in(module) and get_slot(module, "origin", None):
            # A namespace package has no file of its own, so only its modules show where it is.
            file = instance_dict(module).get("__file__")
            if isinstance(file, str) and path.startswith(file.rpartition("/")[0] + "/"):
                return get_slot(module, "origin") == "library" or len(paths.installed_roots) > 0
    return None


def _drawn(key: str) -> Entry:
    allow("reading a file")
    _assume_simple()
    kind = _implied(key)
    if kind is None:
        kind = draw_int(FILE, FORBIDDEN)
    data = draw_bytes(host.str_length()) if kind == FILE else b""
    shown_under("files", key, data if kind == FILE else None if kind == MISSING_FILE else _class_of(kind))
    return Entry(kind, data, True)


def _implied(key: str) -> int | None:
    """Give the kind that a path must have for the entries so far to form a tree."""
    for other, entry in _entries.items():
        if _is_inside(key, other) and (entry.kind in (FILE, MISSING_FILE) or entry.is_listed):
            return MISSING_FILE
        if other.startswith(key + "/") and entry.kind != MISSING_FILE:
            return FOLDER
    return None


def _prefix(folder: str) -> str:
    return "" if folder == "." else folder if folder == "/" else folder + "/"


def _is_inside(key: str, folder: str) -> bool:
    if folder == ".":
        return key not in ("", ".") and not (key + "/").startswith(("/", "../"))
    return folder != "" and key != folder and key.startswith(_prefix(folder))


def _assume_simple() -> None:
    note("assumption", f"each file is plain, and has up to {host.str_length()} bytes, one name and no other writer")


def _class_of(kind: int) -> type:
    return FileNotFoundError if kind == MISSING_FILE else IsADirectoryError if kind == FOLDER else PermissionError


def error(kind: int, path: Any, is_foreseen: bool) -> OSError:
    made: OSError = _class_of(kind)(*_ERRORS[kind], fspath(path))
    return made if is_foreseen else unless_handled(made)


def exists_error(entry: Entry, path: Any) -> OSError:
    made = FileExistsError(17, "File exists", fspath(path))
    return made if entry.is_known else unless_handled(made)


def for_reading(path: Any) -> Entry:
    entry = entry_of(key_of(path))
    if entry.kind != FILE:
        raise error(entry.kind, path, entry.is_known and entry.kind == MISSING_FILE)
    return entry


def for_changing(path: Any) -> Entry:
    """Give the entry of a path that the program may write, make or remove."""
    key = key_of(path)
    if host.entry() == "equivalence":
        blocked("comparing functions that change files")
    entry, folder = entry_of(key), key.rpartition("/")[0]
    if key.startswith(tuple(_own_folders)) or (folder and folder in _entries and _entries[folder].is_known):
        if entry_of(folder).kind == FILE:
            raise NotADirectoryError(20, "Not a directory", fspath(path))
        if entry_of(folder).kind == MISSING_FILE:
            raise error(MISSING_FILE, path, True)
    if entry.refusal is None:
        allow("writing a file")
        _assume_simple()
        choice = draw_int(0, 2 if entry.is_input else 1)
        entry.refusal = (
            FILE if choice == 0 else MISSING_FILE if choice == 2 and entry.kind == MISSING_FILE else FORBIDDEN
        )
        if entry.refusal != FILE:
            shown_under("unwritable", key, _class_of(entry.refusal))
    if entry.refusal != FILE or entry.kind == FORBIDDEN:
        raise error(entry.refusal or FORBIDDEN, path, False)
    return entry


def replace(entry: Entry, kind: int, data: bytes = b"") -> None:
    entry.kind, entry.data, entry.is_input, entry.is_known = kind, data, False, True


def kind_of(path: Any) -> int:
    """Test a path, as `os.path.exists` does."""
    try:
        entry = entry_of(key_of(path))
    except ValueError:
        return MISSING_FILE
    entry.is_known = True
    return entry.kind


def size_of(path: Any) -> int:
    entry = entry_of(key_of(path))
    if entry.writers:
        blocked("asking for the size of a file that is being written")
    return len(entry.data) if entry.kind == FILE else _status(path)[2]


def _status(path: Any) -> tuple[int, int, int]:
    key = key_of(path)
    entry = entry_of(key)
    if entry.kind == MISSING_FILE:
        for_reading(path)
    if entry.status is None:
        allow("asking for the status of a file")
        note("assumption", "a file was last changed at a whole second from 1970 to 2106, and any mode lets it be used")
        size = 0 if entry.kind == FILE else draw_int(0, (1 << 63) - 1)
        entry.status = shown_under("status", key, (draw_int(0, 0o7777), draw_int(0, (1 << 32) - 1), size))
    return entry.status


def mode_of(path: Any) -> int:
    return _status(path)[0] + (0o040000 if entry_of(key_of(path)).kind == FOLDER else 0o100000)


def time_of(path: Any) -> float | None:
    """Give the time of the last change, or `None` if that may have been the program's."""
    seconds = _status(path)[1]
    key = key_of(path)
    touched = [other for other in _entries if _entries[other].refusal is not None]
    return None if any([other == key or _is_inside(other, key) for other in touched]) else float(seconds)


def remove(path: Any, *, dir_fd: None = None) -> None:
    entry = for_changing(_relative_to(path, dir_fd))
    for_reading(path)
    # A stream that is open keeps the old file.
    _entries[key_of(path)] = gone = Entry(MISSING_FILE)
    gone.refusal = entry.refusal


def rename(src: Any, dst: Any, *, src_dir_fd: None = None, dst_dir_fd: None = None) -> None:
    if for_changing(_relative_to(src, src_dir_fd)).kind == FOLDER:
        blocked("renaming a folder")
    entry, target = for_reading(src), for_changing(_relative_to(dst, dst_dir_fd))
    if target.kind == FOLDER:
        raise error(FOLDER, dst, False)
    remove(src)
    _entries[key_of(dst)], entry.is_known = entry, True


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: None = None) -> None:
    entry = entry_of(key_of(_relative_to(path, dir_fd)))
    if entry.kind != MISSING_FILE:
        raise exists_error(entry, path)
    replace(for_changing(path), FOLDER)
    entry.is_listed = True


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    entry = entry_of(key_of(name))
    key = key_of(name)
    folder = key.rpartition("/")[0]
    if entry.kind == MISSING_FILE and folder:
        # A folder that the program has not looked at may be there already.
        for other in sorted([other for other in _entries if other and key.startswith(other + "/")], key=len):
            if _entries[other].kind == MISSING_FILE and not other.startswith(tuple(_own_folders)):
                makedirs(other, exist_ok=True)
        if key.startswith(tuple(_own_folders)):
            makedirs(folder, exist_ok=True)
    if entry.kind == MISSING_FILE or not exist_ok:
        mkdir(name)
    elif entry.kind != FOLDER:
        raise unless_handled(FileExistsError(17, "File exists", fspath(name)))


def _relative_to(path: Any, descriptor: Any) -> Any:
    if descriptor is not None:
        blocked("using a file descriptor")
    return path


def names_in(path: Any) -> list[str]:
    key = key_of(path)
    if is_concrete(key) and key.startswith("/") and _is_data(key) is not None and host.is_dir(key):
        if any([_is_inside(other, key) and _entries[other].refusal is not None for other in _entries]):
            blocked("listing a folder of a package that the program has changed")
        note("order", "a package's folder is listed in the order of its names")
        return host.list_folder(key)
    entry = entry_of(key)
    if entry.kind == FILE:
        refusal = NotADirectoryError(20, "Not a directory", fspath(path))
        raise unless_handled(refusal) if entry.is_input else refusal
    if entry.kind != FOLDER:
        raise error(entry.kind, path, entry.is_known and entry.kind == MISSING_FILE)
    if not entry.is_listed and not (key + "/").startswith(tuple(_own_folders)):
        _fill(key)
        entry.is_listed = True
    shown_under("listed", key, True)
    note("order", "a folder is listed in the order in which the program came upon its files")
    names: dict[str, None] = {}
    for other, inner in _entries.items():
        if inner.kind != MISSING_FILE and _is_inside(other, key):
            names[other[len(_prefix(key)) :].partition("/")[0]], inner.is_known = None, True
    return list(names)


def _fill(folder: str) -> None:
    allow("listing a folder")
    note("assumption", f"a listed folder has up to {most_items()} more files, named within the bound on strings")
    for _ in range(draw_int(0, most_items())):
        name = any_system_text()
        if name not in ("", ".", "..") and "/" not in name:
            entry_of(_prefix(folder) + name)


def matching(folder: Any, pattern: str) -> list[str]:
    """List the names in a folder that fit a pattern of the shell's. What cannot be listed has none."""
    if not is_concrete(pattern) or "/" in pattern or "**" in pattern or not any([it in pattern for it in "*?["]):
        blocked("searching for files by anything but a fixed pattern of one name")
    try:
        names = names_in(folder)
    except OSError:
        return []
    matches = loading.import_module("fnmatch", False).fnmatchcase
    return [name for name in names if matches(name, pattern)]


def real_path(path: str) -> str:
    key_of(path)
    if is_concrete(path) and _is_data(normpath(path)) is not None:
        return host.absolute(path)
    assume_no_links()
    return "/" + str(normpath(path)).lstrip("/")


def assume_no_links() -> None:
    if IS_LIVE:
        blocked("following links")
    note("assumption", "no path goes through a symbolic link")


def new_temporary(name: str, kind: int) -> str:
    note("assumption", "temporary files can be made, and nothing depends on their names")
    path = "/tmp/" + name.replace("\0", f"{len(_own_folders):08}")
    _own_folders.append(path + "/")
    _entries[path] = Entry(kind)
    _entries[path].refusal = FILE
    return path


def remove_tree(path: str) -> None:
    for key in [key for key in _entries if (key + "/").startswith(path + "/")]:
        _entries[key] = Entry(MISSING_FILE)
        _entries[key].refusal = FILE if key == path else MISSING_FILE


def standard_input() -> Entry:
    allow("reading sys.stdin")
    if host.entry() == "equivalence":
        blocked("comparing functions that read sys.stdin")
    note("assumption", f"standard input has up to {host.str_length()} bytes")
    return Entry(FILE, shown_under("files", "/dev/stdin", draw_bytes(host.str_length())), True)
