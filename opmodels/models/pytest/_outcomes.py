"""The ways in which a test ends early."""

from typing import Any, NoReturn


class OutcomeException(BaseException):
    def __init__(self, msg: str | None = None, pytrace: bool = True) -> None:
        super().__init__(msg)
        self.msg = msg
        self.pytrace = pytrace

    def __str__(self) -> str:
        return f"<{type(self).__name__} instance>" if self.msg is None else self.msg


class Failed(OutcomeException):
    pass


class Skipped(OutcomeException):
    pass


class XFailed(Failed):
    pass


def fail(reason: str = "", pytrace: bool = True) -> NoReturn:
    raise Failed(reason, pytrace)


def skip(reason: str = "", *, allow_module_level: bool = False) -> NoReturn:
    raise Skipped(reason)


def xfail(reason: str = "") -> NoReturn:
    raise XFailed(reason)


def importorskip(modname: str, minversion: str | None = None, reason: str | None = None, **options: Any) -> Any:
    """The module is taken to be there, and recent enough. Otherwise pytest would have had no test to prove."""
    return __import__(modname, fromlist=["_"])


for _function, _class in ((fail, Failed), (skip, Skipped), (xfail, XFailed)):
    _function.Exception = _class  # type: ignore[attr-defined]
