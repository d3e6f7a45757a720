"""Configuring logging from a dict is unsupported, and from a file or a socket `blocked`."""

from .._unmodelled import block, leave_out

leave_out("logging.config", "dictConfig")
block("logging.config", "fileConfig listen stopListening")
