"""Members that NumPy's classes have and the model's lack. Using one is unsupported, by its name."""

from typing import Any, NoReturn

from _prim import set_attribute, unsupported

from .._builtins.support import attribute


def leave_out(cls: Any, methods: str, attributes: str = "") -> None:
    prefix = "numpy." + cls.__name__ + "."
    for name in methods.split():
        set_attribute(cls, name, refusal(prefix + name))
    for name in attributes.split():
        refuse = refusal(prefix + name)
        set_attribute(cls, name, attribute(refuse, refuse))


def refusal(name: str) -> Any:
    def stand_in(*arguments: object, **keywords: object) -> NoReturn:
        unsupported(name)

    return stand_in
