"""Hypothesis, whose strategies stand here for all the values that they can give. Calling a test tries every one."""

from typing import Any

from _prim import get_attribute, load_model

from .._lazy import left_out

_PARTS = {
    "hypothesis._given": ("assume", "example", "given", "is_hypothesis_test", "reject"),
    "hypothesis._settings": ("HealthCheck", "Phase", "Verbosity", "settings"),
}

infer = ...


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names:
            return get_attribute(load_model(part), name)
    return load_model("hypothesis." + name) if name in ("errors", "strategies") else left_out("hypothesis", name)


def note(value: object) -> None:
    """What only steers or describes the search has no effect."""


def event(value: object, payload: object = "") -> None:
    pass


def target(observation: Any, *, label: str = "") -> Any:
    is_number = isinstance(observation, (int, float))
    if not is_number or observation != observation or observation in (float("inf"), float("-inf")):
        raise load_model("hypothesis.errors").InvalidArgument("an observation must be a finite int or float")
    return observation


def seed(seed: object) -> Any:
    return lambda test: test


def register_random(r: object) -> None:
    pass
