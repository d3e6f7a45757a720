"""`BaseModel` and `RootModel`."""

import warnings
from copy import deepcopy
from typing import Any, Literal, TypeVar, get_args, get_origin

from _prim import (
    MISSING,
    get_slot,
    globals_of_caller,
    is_instance,
    load_model,
    lookup,
    new_object,
    set_slot,
    type_of,
    unsupported,
)

from .._unmodelled import leave_out
from ._classes import ModelMetaclass, plan_of, try_to_finish
from ._dumping import Options, to_json
from ._errors import Invalid, PydanticUndefined, ValidationError, problem
from ._functions import Validated
from ._schema import Run, Schema, validated
from .fields import Constraints

_STATE = ("__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")


def validate_model(cls: Any, value: Any, run: Run) -> Any:
    return validated(plan_of(cls).schema, value, run, cls.model_config.get("title") or cls.__name__, cls.model_config)


def complete(model: Any, names: set[str], extras: Any, context: Any) -> None:
    """Finish a model that has the values of its fields."""
    declared = type_of(model).__private_attributes__
    defaults = {
        name: it.get_default(call_default_factory=True) for name, it in declared.items() if not it.is_required()
    }
    for name, value in zip(_STATE, (names, extras, defaults if declared else None)):
        object.__setattr__(model, name, value)
    model.model_post_init(context)


class _OnTheClass:
    def __init__(self, read: Any) -> None:
        self.read = read

    def __get__(self, instance: Any, owner: Any) -> Any:
        return self.read(owner)


class BaseModel(metaclass=ModelMetaclass):
    __slots__ = ("__dict__", *_STATE)
    __pydantic_fields_set__: set[str]
    __pydantic_extra__: Any
    __pydantic_private__: Any
    __pydantic_fields__: dict[str, Any] = {}
    __private_attributes__: dict[str, Any] = {}
    __pydantic_root_model__ = False
    model_config: dict[str, Any] = {}
    model_fields = _OnTheClass(lambda cls: cls.__pydantic_fields__)
    model_computed_fields = _OnTheClass(lambda cls: unsupported("pydantic's `model_computed_fields`"))
    __fields__ = __pydantic_validator__ = __pydantic_serializer__ = __pydantic_core_schema__ = _OnTheClass(
        lambda cls: unsupported("the internals of a pydantic model")
    )

    def __init__(self, /, **data: Any) -> None:
        _fill(self, data)

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        pass

    def model_post_init(self, context: Any, /) -> None:
        pass

    @classmethod
    def __class_getitem__(cls, arguments: Any) -> Any:
        return _specialised(cls, arguments if is_instance(arguments, tuple) else (arguments,))

    @classmethod
    def model_validate(cls, obj: Any, **options: Any) -> Any:
        return validate_model(cls, obj, Run(**options))

    @classmethod
    def model_validate_json(cls, json_data: Any, **options: Any) -> Any:
        run = Run(**options)
        return validate_model(cls, load_model("pydantic._calls").parsed(json_data, run, cls.__name__), run)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        return None if get_slot(cls, ".plan", None) is not None else try_to_finish(cls) or bool(plan_of(cls))

    @classmethod
    def model_construct(cls, _fields_set: Any = None, **values: Any) -> Any:
        model, names = new_object(cls), set()
        for field in plan_of(cls).fields:
            keys = [
                key
                for key in (field.info.alias, *[path[0] for path in field.paths if len(path) == 1], field.name)
                if key in values
            ]
            if keys:
                vars(model)[field.name] = values.pop(keys[0])
                names.add(field.name)
            elif not field.info.is_required():
                vars(model)[field.name] = field.info.get_default(call_default_factory=True, validated_data=vars(model))
        extras = values if cls.model_config.get("extra") == "allow" else None
        complete(model, names if _fields_set is None else _fields_set, extras, None)
        return model

    @property
    def model_fields_set(self) -> set[str]:
        return self.__pydantic_fields_set__

    @property
    def model_extra(self) -> Any:
        return self.__pydantic_extra__

    def model_dump(self, **options: Any) -> Any:
        return Options(**options).record(self, plan_of(type_of(self)))

    def model_dump_json(self, *, indent: int | None = None, ensure_ascii: bool = False, **options: Any) -> str:
        return to_json(Options(mode="text", **options).record(self, plan_of(type_of(self))), indent, ensure_ascii)

    def model_copy(self, *, update: Any = None, deep: bool = False) -> Any:
        twin = self.__deepcopy__() if deep else self.__copy__()
        for name, value in (update or {}).items():
            is_extra = self.model_config.get("extra") == "allow" and name not in self.__pydantic_fields__
            (twin.__pydantic_extra__ if is_extra else vars(twin))[name] = value
            twin.__pydantic_fields_set__.add(name)
        return twin

    def __replace__(self, **changes: Any) -> Any:
        return self.model_copy(update=changes)

    def __copy__(self) -> Any:
        return _twin(self, lambda part: None if part is None else part.copy())

    def __deepcopy__(self, memo: Any = None) -> Any:
        return _twin(self, lambda part: deepcopy(part, memo))

    def __getattr__(self, name: str) -> Any:
        if name not in _STATE:
            holder = getattr(self, _STATE[2 if name in self.__private_attributes__ else 1], None)
            if holder and name in holder:
                return holder[name]
        if lookup(type_of(self), name) is not MISSING:
            # A property has raised `AttributeError`.
            return object.__getattribute__(self, name)
        raise AttributeError(f"{type_of(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        cls = type_of(self)
        member = lookup(cls, name)
        if name in cls.__private_attributes__:
            self.__pydantic_private__[name] = value
        elif name.startswith("_") or type_of(member).__name__ == "cached_property":
            object.__setattr__(self, name, value)
        elif member is not MISSING and not hasattr(type_of(member), "__get__") and name not in cls.__pydantic_fields__:
            raise AttributeError(f"{name!r} is a ClassVar of `{cls.__name__}` and cannot be set on an instance.")
        else:
            _refuse_if_frozen(cls, name, value)
            if is_instance(member, property):
                member.__set__(self, value)
            elif cls.model_config.get("validate_assignment"):
                validated(_assignment(self, name, value), self, Run(), cls.__name__, cls.model_config)
            elif not _store(self, name, value):
                raise ValueError(f'"{cls.__name__}" object has no field "{name}"')

    def __delattr__(self, name: str) -> None:
        is_private = name in self.__private_attributes__
        if not is_private and type_of(lookup(type_of(self), name)).__name__ != "cached_property":
            _refuse_if_frozen(type_of(self), name, None)
        holder = self.__pydantic_private__ if is_private else self.__pydantic_extra__
        if holder and name in holder:
            del holder[name]
        else:
            object.__delattr__(self, name)

    def __eq__(self, other: Any) -> Any:
        if not is_instance(other, BaseModel):
            return NotImplemented
        return _origin(type_of(self)) is _origin(type_of(other)) and _compared(self) == _compared(other)

    def __iter__(self) -> Any:
        yield from [(name, value) for name, value in vars(self).items() if not name.startswith("_")]
        yield from (self.__pydantic_extra__ or {}).items()

    def __repr__(self) -> str:
        return f"{type_of(self).__name__}({_shown(self, ', ')})"

    def __str__(self) -> str:
        return _shown(self, " ")


def _deprecated(old: str, new: str) -> Any:
    def method(holder: Any, *arguments: Any, **keywords: Any) -> Any:
        warnings.warn(f"The `{old}` method is deprecated; use `{new}` instead.", DeprecationWarning, stacklevel=2)
        return getattr(holder, new)(*arguments, **keywords)

    return classmethod(method) if old in ("parse_obj", "construct") else method


_RENAMED = {"dict": "model_dump", "json": "model_dump_json", "copy": "model_copy", "parse_obj": "model_validate"}
for _old, _new in (_RENAMED | {"construct": "model_construct"}).items():
    setattr(BaseModel, _old, _deprecated(_old, _new))
leave_out(
    BaseModel,
    "__getstate__ __setstate__ from_orm model_json_schema model_parametrized_name model_validate_strings parse_file "
    "parse_raw schema schema_json update_forward_refs validate",
)


def _fill(model: Any, data: Any) -> None:
    run = Run()
    run.instance, run.is_building = model, get_slot(type_of(model), ".is building", False)
    set_slot(type_of(model), ".is building", False)
    validate_model(type_of(model), data, run)


def _twin(model: Any, copy: Any) -> Any:
    twin = new_object(type_of(model))
    vars(twin).update(copy(vars(model)))
    for name in _STATE:
        object.__setattr__(twin, name, copy(getattr(model, name)))
    return twin


def _compared(model: Any) -> tuple[Any, ...]:
    values = {name: value for name, value in vars(model).items() if name in model.__pydantic_fields__}
    return model.__pydantic_private__, model.__pydantic_extra__ or {}, values


def _shown(model: Any, separator: str) -> str:
    infos = model.__pydantic_fields__
    pairs = [(name, value) for name, value in vars(model).items() if name in infos and infos[name].repr]
    pairs += (model.__pydantic_extra__ or {}).items()
    computed = plan_of(type_of(model)).with_role("computed_field")
    pairs += [(name, getattr(model, name)) for name, marked in computed if marked.options.get("repr", name[0] != "_")]
    return separator.join([f"{name}={value!r}" for name, value in pairs])


def _refuse_if_frozen(cls: Any, name: str, value: Any) -> None:
    is_frozen, info = cls.model_config.get("frozen"), cls.__pydantic_fields__.get(name)
    if is_frozen or (info is not None and info.frozen):
        invalid = Invalid([problem("frozen_instance" if is_frozen else "frozen_field", value)])
        raise ValidationError(cls.__name__, invalid.under(name))


def _store(model: Any, name: str, value: Any) -> bool:
    holder = vars(model) if name in model.__pydantic_fields__ else model.__pydantic_extra__
    if holder is not None:
        holder[name] = value
        model.__pydantic_fields_set__.add(name)
    return holder is not None


class _Assignment(Schema):
    def __init__(self, name: str, value: Any) -> None:
        self.name = name
        self.value = value

    def validate(self, model: Any, run: Run) -> Any:
        name, value = self.name, self.value
        run.data, run.field_name = {key: item for key, item in vars(model).items() if key != name}, name
        try:
            for field in plan_of(type_of(model)).fields:
                value = field.schema.validate(value, run) if field.name == name else value
            if not _store(model, name, value):
                raise Invalid([problem("no_such_attribute", value, {"attribute": name})])
        except Invalid as invalid:
            raise Invalid(invalid.under(name))
        finally:
            run.data = run.field_name = None
        return model


def _assignment(model: Any, name: str, value: Any) -> Schema:
    """The value stays assigned even if a validator of the whole model then rejects it."""
    schema: Schema = _Assignment(name, value)
    for attribute, marked in plan_of(type_of(model)).with_role("model_validator"):
        if marked.options["mode"] != "after":
            unsupported("pydantic's `validate_assignment` with a model validator that runs before the fields")
        schema = Validated(schema, "after", getattr(type_of(model), attribute))
    return schema


_specialisations: dict[tuple[Any, ...], Any] = {}


def _specialised(cls: Any, arguments: tuple[Any, ...]) -> Any:
    """Give the subclass of a generic model for some types."""
    parameters = getattr(cls, "__parameters__", ())
    if arguments == parameters:
        return cls
    if len(arguments) != len(parameters) or any(
        [type_of(it) is TypeVar or getattr(it, "__parameters__", ()) for it in arguments]
    ):
        unsupported("such arguments for a generic model of pydantic's")
    if (cls, arguments) not in _specialisations:
        names = [_name_of(argument) for argument in arguments]
        members = {"__module__": cls.__module__, "__pydantic_variables__": dict(zip(parameters, arguments))}
        made = _specialisations[cls, arguments] = type_of(cls)(f"{cls.__name__}[{', '.join(names)}]", (cls,), members)
        made.__parameters__ = ()
        set_slot(made, ".origin", (cls, arguments))
    return _specialisations[cls, arguments]


def _name_of(annotation: Any) -> str:
    """Write a type as pydantic does in the name of a class."""
    if type_of(annotation) is Constraints:
        return ", ".join([name.title().replace("_", "") for name in annotation.limits])
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None:
        is_named = is_instance(annotation, type)
        return annotation.__name__ if is_named else "..." if annotation is ... else type_of(annotation).__name__
    names = [repr(it) if origin is Literal else _name_of(it) for it in arguments]
    return f"{'Union' if origin.__name__ == 'UnionType' else origin.__name__}[{', '.join(names)}]"


def _origin(cls: Any) -> Any:
    return get_slot(cls, ".origin", (cls,))[0]


_Root = TypeVar("_Root")


def _fill_root(self: Any, /, root: Any = PydanticUndefined, **data: Any) -> None:
    _fill(self, data or root)


set_slot(BaseModel.__init__, ".is pydantic's", True)
set_slot(_fill_root, ".is pydantic's", True)
RootModel: Any = ModelMetaclass(
    "RootModel",
    (BaseModel,),
    {
        "__module__": "pydantic.root_model",
        "__annotations__": {"root": _Root},
        "__parameters__": (_Root,),
        "__pydantic_root_model__": True,
        "__init__": _fill_root,
    },
)


def create_model(model_name: str, /, **fields: Any) -> Any:
    bases: Any = fields.pop("__base__", None) or BaseModel
    config = fields.pop("__config__", None) or {}
    members = {"__module__": fields.pop("__module__", globals_of_caller()["__name__"]), "model_config": config}
    members |= fields.pop("__validators__", None) or {}
    members["__annotations__"] = {}
    for name, given in fields.items():
        if name.startswith("__"):
            unsupported(f"the option `{name}` of pydantic's `create_model`")
        members["__annotations__"][name] = given[0] if is_instance(given, tuple) else given
        members |= {name: given[1]} if is_instance(given, tuple) else {}
    return ModelMetaclass(model_name, bases if is_instance(bases, tuple) else (bases,), members)
