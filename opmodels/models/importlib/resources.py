"""The data files of packages, which are `blocked`."""

from .._unmodelled import block

block("importlib.resources", "as_file contents files is_resource open_binary open_text path read_binary read_text")
