"""`has`: while the function runs, a stream or a socket that its markers do not name raises."""

from typing import Any, NoReturn

from _prim import is_instance, set_slot, type_of

from ...product._contracts.base import breach
from .. import socket, sys
from ..io import StringIO
from ._errors import ContractError, MarkerError, OfflineContractError, SilentContractError

_CHANNELS = (
    (socket, "socket", ("io", "network", "socket")),
    (sys, "stdout", ("io", "print", "stdout")),
    (sys, "stderr", ("io", "stderr")),
)


class _Silenced(StringIO):
    def __init__(self, refuse: Any) -> None:
        super().__init__()
        self._refuse = refuse

    def write(self, *arguments: Any, **keywords: Any) -> Any:
        self._refuse()


class Markers:
    def __init__(self, markers: tuple[str, ...], message: str | None, exception: Any) -> None:
        self.markers = markers
        self.message = message
        self.exception = exception or MarkerError
        if message and is_instance(self.exception, type):
            self.exception = self.exception(message)
        self.originals: dict[str, Any] = {}
        """There is one place for each, as in deal. After a recursive call the stand-ins therefore stay."""

    def _closed(self) -> list[tuple[Any, str]]:
        return [
            (module, name) for module, name, markers in _CHANNELS if not any([it in self.markers for it in markers])
        ]

    def patch(self, function: str) -> None:
        def offline(*arguments: Any, **keywords: Any) -> NoReturn:
            self._refuse(OfflineContractError, f"{function}() uses the network")

        def silent() -> NoReturn:
            self._refuse(SilentContractError, f"{function}() writes output")

        for module, name in self._closed():
            self.originals[name] = getattr(module, name)
            setattr(module, name, offline if name == "socket" else _Silenced(silent))

    def unpatch(self) -> None:
        for module, name in self._closed():
            setattr(module, name, self.originals[name])

    def _refuse(self, default: Any, blame: str) -> NoReturn:
        error: Any = self.exception
        if error is MarkerError or type_of(error) is MarkerError:
            error = default if self.message is None else default(self.message)
        error = error() if is_instance(error, type) else error
        if is_instance(error, ContractError):
            set_slot(error, ".blame", (blame + ", which its contract does not allow", ""))
        raise breach(error)
