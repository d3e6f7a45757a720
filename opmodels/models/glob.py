"""Searches of the file system, which are `blocked`."""

from ._unmodelled import block

block("glob", "glob iglob")
