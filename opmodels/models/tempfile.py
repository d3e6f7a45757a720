"""Temporary files and folders, which are `blocked`."""

from ._unmodelled import block, blocked_class

SpooledTemporaryFile = blocked_class("tempfile.SpooledTemporaryFile")
TemporaryDirectory = blocked_class("tempfile.TemporaryDirectory")
block("tempfile", "NamedTemporaryFile TemporaryFile gettempdir gettempdirb mkdtemp mkstemp mktemp")
