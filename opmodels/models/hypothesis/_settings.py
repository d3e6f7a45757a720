"""Settings, which say how hard to search and so mean nothing to a proof."""

from enum import Enum
from typing import Any, NoReturn

from _prim import unsupported

Phase: Any = Enum("Phase", "explicit reuse generate target shrink explain")  # type: ignore[misc]
Verbosity: Any = Enum("Verbosity", "quiet normal verbose debug")  # type: ignore[misc]
HealthCheck: Any = Enum(  # type: ignore[misc]
    "HealthCheck",
    "data_too_large filter_too_much too_slow large_base_example function_scoped_fixture differing_executors "
    "nested_given return_value not_a_test_method",
)


class settings:
    def __init__(self, parent: Any = None, **options: Any) -> None:
        vars(self).update(({} if parent is None else vars(parent)) | options)

    def __call__(self, test: Any) -> Any:
        return test

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        unsupported(f"reading Hypothesis's setting `{name}`")

    @staticmethod
    def register_profile(name: str, parent: Any = None, **options: Any) -> None:
        pass

    @staticmethod
    def load_profile(name: str) -> None:
        pass

    @staticmethod
    def get_profile(name: str) -> Any:
        return settings()


settings.default = settings()  # type: ignore[attr-defined]
