"""How the interpreter was built and installed, which is `blocked`."""

from ._unmodelled import block

block("sysconfig", "get_config_var get_config_vars get_path get_paths get_platform")
