"""Says where this interpreter looks for modules, as keys and values that a NUL ends. Any Python 3 can run it.

It starts under `-S` and takes the steps of `site` that choose folders. Those that read `.pth` files and import
`sitecustomize` would run the user's code.
"""

import sys


def main() -> None:
    sys.path[:] = [folder for folder in sys.path if folder]
    import os
    import site

    fields = ["", "version", ".".join(map(str, sys.version_info[:2]))]
    for folder in sys.path:
        fields += ["standard", os.path.abspath(folder)]
    for name in sys.builtin_module_names:
        fields += ["built_in", name]

    steps = vars(site)
    steps["addsitedir"] = lambda folder, known=None: fields.extend(["site", os.path.abspath(folder)])
    steps["venv"](set())
    if site.ENABLE_USER_SITE is None:
        site.ENABLE_USER_SITE = site.check_enableusersite()
    site.addusersitepackages(set())
    site.addsitepackages(set())
    sys.stdout.buffer.write(b"\0".join(map(os.fsencode, [*fields, "end"])))
    sys.stdout.flush()
    # Tidying up would add a fifth to the time.
    os._exit(0)


main()
