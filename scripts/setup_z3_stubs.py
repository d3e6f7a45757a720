"""Print assembly that forwards each function of libz3 through a table filled at run time.

Linking these stubs in place of the library means that a run which asks Z3 nothing never loads
it. `smt/src/z3/library.rs` fills the table.
"""

import platform
import subprocess
import sys

JUMPS = {
    "x86_64": "jmp *verifypy_z3_slots+{offset}(%rip)",
    "aarch64": ("adrp x16, verifypy_z3_slots+{offset}\nldr x16, [x16, :lo12:verifypy_z3_slots+{offset}]\nbr x16"),
}


def exported_functions(library: str) -> list[str]:
    listing = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    names = (line.split()[-1] for line in listing.splitlines() if " T " in line)
    return sorted(name for name in names if name.startswith("Z3_"))


def define(name: str, body: str) -> str:
    # Hidden, so that libz3's calls to its own functions never come back through a stub.
    return f".globl {name}\n.hidden {name}\n{name}:\n{body}"


def main() -> None:
    jump = JUMPS.get(platform.machine())
    if jump is None:
        sys.exit(f"no Z3 stubs for {platform.machine()}; supported: {', '.join(JUMPS)}")
    functions = exported_functions(sys.argv[1])
    print(".text")
    for index, name in enumerate(functions):
        print(define(name, jump.format(offset=8 * index)))
    print(".section .rodata")
    names = "\n".join(f'.asciz "{name}"' for name in [*functions, ""])
    print(define("verifypy_z3_names", names))
    print(".bss\n.balign 8")
    print(define("verifypy_z3_slots", f".zero {8 * len(functions)}"))
    print('.section .note.GNU-stack,"",%progbits')


if __name__ == "__main__":
    main()
