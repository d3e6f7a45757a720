"""Validates the fields of a model, a dataclass or a `TypedDict`."""

import typing
from collections.abc import Mapping
from typing import Any

from _prim import MISSING, get_attribute, is_instance, load_model, new_object, type_of, unsupported

from ._containers import step_for
from ._errors import Invalid, Problem, problem, refuse
from ._functions import Validated, guarded
from ._plans import Plan, Slot, compiler_for, info_of, with_aliases
from ._schema import Config, Missing, Run, Schema
from .fields import Field


class Fields(Schema):
    """Gives the values, the extra ones if they are allowed, and the names that were set."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def validate(self, value: Any, run: Run) -> Any:
        plan = self.plan
        if plan.obstacle is not None:
            plan.obstacle.give_up()
        is_mapping = self._is_mapping(value, run)
        by_alias = plan.by_alias if run.by_alias is None else run.by_alias
        by_name = plan.by_name if run.by_name is None else run.by_name
        values: dict[str, Any] = {}
        names: dict[str, None] = {}
        used: dict[str, None] = {}
        problems: list[Problem] = []
        outer = run.data, run.field_name
        try:
            for field in plan.fields:
                run.data, run.field_name = values, field.name
                paths = field.paths_for(bool(by_alias), bool(by_name))
                path, given = _find(value, is_mapping, paths)
                place = path if plan.config.get("loc_by_alias", True) else (field.name,)
                try:
                    if given is MISSING:
                        self._fill(field, values, value, run, bool(problems))
                    else:
                        used[path[0]] = None
                        values[field.name] = field.schema.validate(given, run)
                        names[field.name] = None
                except Invalid as invalid:
                    is_default = given is MISSING and not field.info.is_required()
                    run.collect(problems, invalid.under(*((field.name,) if is_default else place)))
        finally:
            run.data, run.field_name = outer
        extras = self._extras(value, used, run, problems) if is_mapping else None
        if problems:
            raise Invalid(problems)
        run.fields_set = (run.fields_set or 0) + len(names)
        return values, extras, {*names, *(extras or ())}

    def _is_mapping(self, value: Any, run: Run) -> bool:
        if is_instance(value, dict):
            return True
        config = self.plan.config
        is_strict = config.get("strict", False) if run.strict is None else run.strict
        if not is_strict and isinstance(value, Mapping):
            return True
        if not (config.get("from_attributes", False) if run.from_attributes is None else run.from_attributes):
            refuse("model_type", value, {"class_name": self.plan.cls.__name__})
        if type_of(value).__module__ in ("builtins", "datetime", "collections"):
            refuse("model_attributes_type", value)
        return False

    def _fill(self, field: Slot, values: dict[str, Any], whole: Any, run: Run, has_problems: bool) -> None:
        info = field.info
        if field.is_optional:
            return
        if info.is_required():
            refuse("missing", whole)
        if has_problems and info.takes_data():
            refuse("default_factory_not_called", load_model("pydantic._errors").PydanticUndefined)
        default = info.get_default(call_default_factory=True, validated_data=values)
        is_validated = (
            self.plan.config.get("validate_default") if info.validate_default is None else info.validate_default
        )
        values[field.name] = field.schema.validate(default, run) if is_validated else default

    def _extras(self, value: Any, used: dict[str, None], run: Run, problems: list[Problem]) -> Any:
        policy = run.extra or self.plan.config.get("extra") or "ignore"
        if policy == "ignore":
            return None
        extras = {}
        for key, item in value.items():
            if not is_instance(key, str):
                problems += Invalid([problem("invalid_key", key)]).under(step_for(key))
            elif key not in used and policy == "forbid":
                problems += Invalid([problem("extra_forbidden", item)]).under(key)
            elif key not in used:
                extras[key] = item
        return extras if policy == "allow" else None


def _find(holder: Any, is_mapping: bool, paths: list[tuple[Any, ...]]) -> tuple[tuple[Any, ...], Any]:
    """Give the first path that leads somewhere, and the value there. If none does, that is `MISSING`."""
    for path in paths:
        value = (holder[path[0]] if path[0] in holder else MISSING) if is_mapping else _attribute(holder, path[0])
        for step in path[1:]:
            if value is not MISSING:
                value = _follow(value, step, is_mapping)
        if value is not MISSING:
            return path, value
    return paths[0], MISSING


def _attribute(holder: Any, name: str) -> Any:
    try:
        return get_attribute(holder, name, MISSING)
    except Exception:
        unsupported("pydantic's report of an attribute that raises")


def _follow(holder: Any, step: Any, is_mapping: bool) -> Any:
    if is_instance(holder, str):
        return MISSING
    if not is_mapping and is_instance(step, str) and not is_instance(holder, dict):
        return _attribute(holder, step)
    try:
        return holder[step]
    except Exception:
        return MISSING


class Instance(Schema):
    """Makes a model from its fields. The validators that run `before` see anything but an instance."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.label = plan.cls.__name__
        self.inner: Schema = Root(plan) if plan.cls.__pydantic_root_model__ else Fields(plan)
        for name, marked in plan.with_role("model_validator"):
            if marked.options["mode"] == "before":
                self.inner = Validated(self.inner, "before", getattr(plan.cls, name))

    def validate(self, value: Any, run: Run) -> Any:
        cls, instance = self.plan.cls, run.instance
        run.instance = None
        if instance is None:
            if is_instance(value, cls):
                return value
            if cls.__pydantic_custom_init__ and is_instance(value, dict):
                return guarded(value, lambda: cls(**value))
            instance = new_object(cls)
        outer, run.data = run.data, None
        try:
            values, extras, names = self.inner.validate(value, run)
        finally:
            run.data = outer
        vars(instance).clear()
        vars(instance).update(values)
        guarded(value, load_model("pydantic.main").complete, instance, names, extras, run.context)
        return instance


class Root(Fields):
    def validate(self, value: Any, run: Run) -> Any:
        [field] = self.plan.fields
        if value is not load_model("pydantic._errors").PydanticUndefined:
            return {"root": field.schema.validate(value, run)}, None, {"root"}
        if field.info.is_required():
            return {"root": field.schema.validate(value, run)}, None, set()
        return {"root": field.info.get_default(call_default_factory=True)}, None, set()


def whole_schema(plan: Plan) -> Schema:
    schema: Schema = Instance(plan)
    for name, marked in plan.with_role("model_validator"):
        if marked.options["mode"] != "before":
            schema = Validated(schema, marked.options["mode"], getattr(plan.cls, name))
    return schema


class Model(Schema):
    """Refers to a model, whose plan may not be ready yet."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls

    def plan(self) -> Plan:
        return load_model("pydantic._classes").plan_of(self.cls)

    @property
    def label(self) -> str:
        return self.plan().schema.label

    def holds(self, value: Any) -> bool:
        return is_instance(value, self.cls)

    def constrained(self, name: str, limit: Any) -> Schema:
        return Missing(f"constraint `{name}` on a model")

    def validate(self, value: Any, run: Run) -> Any:
        return self.plan().schema.validate(value, run)

    def dump(self, value: Any, options: Any) -> Any:
        if self.holds(value):
            return options.record(value, self.plan())
        if hasattr(type_of(value), "__pydantic_fields__"):
            unsupported(f"pydantic's dump of another model in place of a {self.cls.__name__}")
        return super().dump(value, options)


class Record(Schema):
    """A dataclass or a `TypedDict`, which takes the settings of the model that it is in."""

    def __init__(self, cls: Any, config: Config) -> None:
        self.cls = cls
        self.config = config
        self.is_dict = typing.is_typeddict(cls)
        self.label = cls.__name__
        self.rules = {"strict": config.get("strict", False)}

    def _plan(self) -> Plan:
        """It is made anew each time, since the class may contain itself."""
        cls, compiler = self.cls, compiler_for(self.cls, self.config)
        if hasattr(cls, "__pydantic_config__") or any([type_of(it).__name__ == "Marked" for it in vars(cls).values()]):
            unsupported(f"pydantic's settings or validators on {cls.__name__}, which is no model")
        infos = {}
        for name, annotation in typing.get_type_hints(cls, include_extras=True).items():
            if typing.get_origin(annotation) in (typing.Required, typing.NotRequired, typing.ReadOnly):
                [annotation] = typing.get_args(annotation)
            if typing.get_origin(annotation) is not typing.ClassVar:
                info = info_of(compiler.resolved(annotation), MISSING if self.is_dict else self._default(name))
                infos[name] = with_aliases(name, info, self.config.get("alias_generator"))
        plan = Plan(cls, self.config | {"from_attributes": False}, infos, {})
        for field in plan.fields:
            field.is_optional = self.is_dict and field.name not in cls.__required_keys__
        return plan

    def _default(self, name: str) -> Any:
        field, absent = self.cls.__dataclass_fields__[name], load_model("dataclasses").MISSING
        if not field.init:
            unsupported("pydantic's validation of a dataclass with a field that its constructor does not take")
        if field.default_factory is not absent:
            return Field(default_factory=field.default_factory)
        return MISSING if field.default is absent else field.default

    def holds(self, value: Any) -> bool:
        return is_instance(value, dict if self.is_dict else self.cls)

    def validate(self, value: Any, run: Run) -> Any:
        context = {"class_name": self.cls.__name__}
        if self.is_dict:
            if not isinstance(value, dict if self.is_strict(run) else Mapping):
                refuse("dict_type", value)
        elif is_instance(value, self.cls):
            return value
        else:
            if not run.is_json:
                self.coerce(run, "dataclass_exact_type", value, context)
            if not is_instance(value, dict):
                refuse("dataclass_type", value, context)
        if not self.is_dict and self.config.get("extra") in ("allow", "forbid"):
            unsupported("pydantic's setting `extra` on a dataclass")
        values, extras, _ = Fields(self._plan()).validate(value, run)
        if self.is_dict:
            return values | (extras or {})
        instance = new_object(self.cls)
        for name, item in values.items():
            object.__setattr__(instance, name, item)
        if hasattr(instance, "__post_init__"):
            guarded(value, instance.__post_init__)
        return instance

    def dump(self, value: Any, options: Any) -> Any:
        if not self.holds(value):
            return super().dump(value, options)
        plan = self._plan()
        values = value if self.is_dict else {field.name: getattr(value, field.name) for field in plan.fields}
        return options.fields(values, plan, None)
