"""Validation outside a model: `TypeAdapter`, `validate_call`, and the reading of JSON."""

import json
import re
from typing import Any

from _prim import MISSING, globals_of_caller, is_instance, type_of, unsupported

from ...product._contracts.base import Contract, demands
from ...product._contracts.shapes import imitate, kind_of
from .._unmodelled import leave_out
from ._compiling import Compiler
from ._dumping import Options, to_json
from ._errors import Invalid, Problem, ValidationError, problem, vague
from ._plans import info_of
from ._schema import Config, Run, validated
from .config import FOLLOWED, WITHOUT_EFFECT


def parsed(text: Any, run: Run, title: str) -> Any:
    run.is_json = True
    if not is_instance(text, (str, bytes, bytearray)):
        raise ValidationError(title, [problem("json_type", text)], True)
    try:
        source = text if is_instance(text, str) else text.decode()
        if re.search(r"\\u[dD][89a-fA-F]|[\ud800-\udfff]", source):
            unsupported("a surrogate in pydantic's JSON")
        return json.loads(source)
    except ValueError:
        pass
    raise ValidationError(title, [problem("json_invalid", text, {"error": vague("JSON")})], True)


def _compiler(config: Config | None, names: dict[str, Any]) -> Compiler:
    for name in config or ():
        if name not in (*FOLLOWED, *WITHOUT_EFFECT):
            unsupported(f"pydantic's setting `{name}`")
    return Compiler(config or {}, names, {})


class TypeAdapter:
    def __init__(self, type: Any, *, config: Config | None = None) -> None:
        compiler = _compiler(config, globals_of_caller())
        self._config = compiler.config
        self._schema = compiler.schema(compiler.resolved(type))

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    def _title(self) -> str:
        return self._schema.cls.__name__ if type_of(self._schema).__name__ == "Model" else self._schema.label  # type: ignore[attr-defined]

    def validate_python(self, object: Any, /, **options: Any) -> Any:
        return validated(self._schema, object, Run(**options), self._title(), self._config)

    def validate_json(self, data: Any, /, **options: Any) -> Any:
        run = Run(**options)
        return validated(self._schema, parsed(data, run, self._title()), run, self._title(), self._config)

    def dump_python(self, instance: Any, /, **options: Any) -> Any:
        return self._schema.dump(instance, Options(**options))

    def dump_json(self, instance: Any, /, *, indent: int | None = None, **options: Any) -> bytes:
        return to_json(self.dump_python(instance, mode="text", **options), indent).encode()


leave_out(TypeAdapter, "get_default_value json_schema json_schemas rebuild validate_strings")


class _ValidatedCall(Contract):
    """The annotations are a precondition: the harness's own call has arguments that they accept."""

    def __init__(self, function: Any, config: Config | None, validates_return: bool) -> None:
        super().__init__(function)
        self.compiler = _compiler(config, self.scope)
        self.validates_return = validates_return

    def _info(self, name: str) -> Any:
        annotation = self.compiler.resolved(self.info["annotations"].get(name, Any))
        info = info_of(annotation, self.shape.defaults.get(name, MISSING))
        if info.validation_alias is not None or info.validate_default or self.shape.rest or self.shape.options:
            unsupported("pydantic's `validate_call` with aliases, `validate_default`, `*args` or `**kwargs`")
        return info

    def _validated(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        shape = self.shape
        if shape.bind(arguments, keywords) is None:
            unsupported("pydantic's report of arguments that do not fit a function")
        given, values = dict(zip(shape.positional, arguments)) | keywords, {}
        problems: list[Problem] = []
        for position, name in enumerate(shape.names):
            info = self._info(name)
            try:
                if name in given:
                    values[name] = self.compiler.schema(info.annotation, [info]).validate(given[name], Run())
                elif info.is_required():
                    unsupported("pydantic's report of arguments that do not fit a function")
                else:
                    values[name] = info.get_default(call_default_factory=True)
            except Invalid as invalid:
                problems += invalid.under(name if name in keywords else position)
        if problems:
            raise ValidationError(self.name, problems)
        return values

    def call(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        is_entry, values = self.begin(), {}
        try:
            with demands:
                values = self._validated(arguments, keywords)
            is_valid = True
        except ValidationError:
            if not is_entry:
                raise
            is_valid = False
        if is_entry:
            self.assume_outcome(is_valid, None)
        return self.function(*[values.pop(name) for name in self.shape.positional], **values)

    def returned(self, result: Any) -> Any:
        if not self.validates_return:
            return result
        schema = self.compiler.schema(self.compiler.resolved(self.info["annotations"].get("return", Any)))
        return validated(schema, result, Run(), self.name, self.compiler.config)


def validate_call(func: Any = None, /, *, config: Config | None = None, validate_return: bool = False) -> Any:
    def decorate(function: Any) -> Any:
        contract = _ValidatedCall(function, config, validate_return)

        def plain(*arguments: Any, **keywords: Any) -> Any:
            return contract.returned(contract.call(arguments, keywords))

        async def awaiting(*arguments: Any, **keywords: Any) -> Any:
            return contract.returned(await contract.call(arguments, keywords))

        wrapper = imitate(awaiting if kind_of(function) == "coroutine" else plain, function)
        wrapper.raw_function = function
        return contract.attach(wrapper)

    return decorate if func is None else decorate(func)
