"""What `sys` fixes about the platform. Asking about the machine is `blocked`."""

from _prim import blocked, host

from ._unmodelled import block


def system() -> str:
    return "Linux"


def machine() -> str:
    name: str | None = host.read_file("/proc/sys/kernel/arch") if host.is_live() else None
    if not name:
        blocked("platform.machine")
    return name.strip()


def python_implementation() -> str:
    return "CPython"


def python_version() -> str:
    return "3.13.0"


def python_version_tuple() -> tuple[str, str, str]:
    return "3", "13", "0"


block(
    "platform",
    "android_ver architecture freedesktop_os_release ios_ver libc_ver mac_ver node platform processor "
    "python_build python_compiler release uname version win32_ver",
)
