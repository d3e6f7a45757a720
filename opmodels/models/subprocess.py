"""Processes, which are `blocked`. Results and exceptions can be made, as test doubles do."""

from types import GenericAlias
from typing import Any

import _prim

from ._unmodelled import block, blocked_class

PIPE, STDOUT, DEVNULL = -1, -2, -3


class SubprocessError(Exception):
    pass


def _set_output(error: Any, value: object) -> None:
    error.output = value


_stdout = property(lambda error: error.output, _set_output)


class CalledProcessError(SubprocessError):
    stdout = _stdout

    def __init__(self, returncode: int, cmd: object, output: object = None, stderr: object = None) -> None:
        self.returncode, self.cmd, self.output, self.stderr = returncode, cmd, output, stderr

    def __str__(self) -> str:
        if self.returncode and self.returncode < 0:
            _prim.unsupported("the name of a signal")
        return f"Command '{self.cmd}' returned non-zero exit status {self.returncode:d}."


class TimeoutExpired(SubprocessError):
    stdout = _stdout

    def __init__(self, cmd: object, timeout: float, output: object = None, stderr: object = None) -> None:
        self.cmd, self.timeout, self.output, self.stderr = cmd, timeout, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    def __init__(self, args: object, returncode: int, stdout: object = None, stderr: object = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)

    def __repr__(self) -> str:
        streams = [f", {name}={vars(self)[name]!r}" for name in ("stdout", "stderr") if vars(self)[name] is not None]
        return f"{type(self).__name__}(args={self.args!r}, returncode={self.returncode!r}{''.join(streams)})"


Popen = blocked_class("subprocess.Popen")
block("subprocess", "call check_call check_output getoutput getstatusoutput run")
