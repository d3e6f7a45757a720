"""`--strict-types` and `--is-instance-check`."""

from typing import Any

from _prim import each, get_slot, load_builtin, type_of

from .._builtins.support import type_name


def check_type(value: Any, classes: tuple[str, ...], expected: str, what: str, failure: str) -> None:
    """Classes go by name, since an annotation may name one that is not yet defined, or not in scope."""

    def check(alternative: Any) -> None:
        for base in get_slot(type_of(alternative), "__mro__"):
            if get_slot(base, "__name__") in classes:
                return
        raise load_builtin(failure)(f'{what} has incompatible type "{type_name(alternative)}"; expected "{expected}"')

    each(check, value)
