"""Inputs of the types `os.PathLike` and `os.stat_result`."""

from typing import Any

from _prim import draw_int, instance_dict, load_model, new_object, note

from .._harness.draws import any_str
from .._harness.inputs import Place, argument
from .._harness.instances import construct
from .._harness.spelling import spelled

_FIELDS = "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime".split()


def _any_path(cls: Any, arguments: Any, place: Place) -> Any:
    if argument(arguments, 0) is bytes:
        return place.lacks_values("has the type PathLike[bytes], of which no input can be built", "bytes")
    note("assumption", f"a PathLike in `{place.name}` is a Path")
    return construct(load_model("pathlib").Path, [any_str()], {})


def _any_status(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"the times in `{place.name}` are whole seconds from 1970 to 2106")
    numbers = [draw_int(0, 0xFFFF), *[draw_int(0, 2**63 - 1) for _ in range(6)]]
    times = [float(draw_int(0, 2**32 - 1)) for _ in range(3)]
    status = new_object(cls)
    instance_dict(status).update(zip(_FIELDS, numbers + times))
    parts = (*numbers, *[int(time) for time in times], *times)
    return spelled(status, lambda: f"__import__('os').stat_result({parts!r})")


BUILDERS = {"PathLike": _any_path, "stat_result": _any_status}
