"""Where in the inputs a value goes."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, host, limit, type_of

from .signatures import Parameter, Scope
from .unknowns import placeholder

_REQUIRED_LEVELS = 8
"""How far past `--max-depth` an object is still built when its type leaves no way to stop."""


class Place:
    """`name` is the parameter or the field that the value is part of, and `steps` lead from there to the value.

    `depth` counts the objects around it. `origin` is the same wherever that parameter or field is built.
    """

    parameter: Parameter | None = None
    """Set when the value is a whole argument."""
    is_part = False
    steps = ""
    level = 0
    """How many steps there are."""

    def __init__(self, name: str, scope: Scope, depth: int = 0) -> None:
        self.name = self.origin = name
        self.scope = scope
        self.depth = depth

    @staticmethod
    def of(parameter: Parameter, outer: "Place | None") -> "Place":
        """Give the place of an argument, or of a field. Those of an object are inside the place `outer`."""
        if outer is None:
            place = Place(parameter.name, parameter.scope)
        else:
            place = outer.deeper(f"{outer.name}.{parameter.name}", parameter.scope)
        place.parameter = parameter
        if parameter.home:
            place.origin = f"{parameter.home} {parameter.name}"
        return place

    def deeper(self, name: str, scope: Scope) -> "Place":
        """Give the place of a field of the object that goes here."""
        if self.depth >= host.most_depth() + _REQUIRED_LEVELS:
            limit(f"the type of `{self.name}` nests without end")
        place = Place(name, scope, self.depth + 1)
        place.is_part = True
        return place

    def within(self, step: str) -> "Place":
        """Give the place of an item of the container, or of the result of the function, that goes here."""
        place = Place(self.name, self.scope, self.depth)
        place.origin, place.steps, place.level, place.is_part = self.origin, self.steps + step, self.level + 1, True
        return place

    def seen_from(self, scope: Scope) -> "Place":
        place = Place(self.name, scope, self.depth)
        place.origin, place.steps, place.level = self.origin, self.steps, self.level
        place.is_part, place.parameter = self.is_part, self.parameter
        return place

    def bound(self, action: Callable[..., Any], *extras: Any) -> Callable[..., Any]:
        """Make a function that calls `action` with this place, `extras` and its own arguments.

        Use it for whatever outlives the building of a value. Sibling states share their objects, so after a join the
        names in a place would depend on the input. The defaults of a function are never merged.
        """
        given = self.parameter
        parameter = given and (given.name, given.kind, given.annotation, given.default, given.function)
        state = (self.name, self.scope, self.depth, self.origin, self.steps, self.level, self.is_part, parameter)
        return lambda *arguments, kept=(action, extras, state): kept[0](_restored(*kept[2]), *kept[1], *arguments)

    def key(self, topic: str) -> str:
        """Name an entry of the plan."""
        return f"{topic} {self.origin}{self.steps}"

    def path(self) -> str:
        return self.name + self.steps

    def default(self) -> Any:
        return MISSING if self.parameter is None else self.parameter.default

    def complaint(self, why: str, fitting: str = "") -> str:
        """`fitting` is a type that the value could be given instead."""
        if "." in self.name or self.name == "self":
            return f"the input `{self.path()}` {why}"
        default = type_of(self.default())
        fitting = fitting or (default.__name__ if default in (bool, int, float, str, bytes) else "")
        # `--args` types the whole parameter.
        fitting = fitting if fitting and not self.steps else "TYPE"
        flag = f"'{self.name}:{fitting}'" if "[" in fitting else f"{self.name}:{fitting}"
        return f"the parameter `{self.path()}` {why}; give it a type, in the source or as in --args {flag}"

    def lacks_values(self, why: str, fitting: str = "") -> Any:
        """Give up on building a value. A placeholder stands for it, and only using that is undecided."""
        return placeholder(self.complaint(why, fitting))


def _restored(name: str, scope: Scope, depth: int, *rest: Any) -> Place:
    place = Place(name, scope, depth)
    place.origin, place.steps, place.level, place.is_part, parameter = rest
    if parameter is not None:
        place.parameter = Parameter(*parameter[:4], scope)  # type: ignore[call-arg]
        place.parameter.function = parameter[4]
    return place
