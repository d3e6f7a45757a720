"""The low-level part of `threading`."""

from .threading import TIMEOUT_MAX as TIMEOUT_MAX
from .threading import Lock, local
from .threading import RLock as RLock
from .threading import get_ident as get_ident
from .threading import get_native_id as get_native_id

error = RuntimeError
LockType = lock = Lock
_local = local
allocate_lock = allocate = staticmethod(lambda: Lock())
