"""The metaclass of models, which takes fields, validators and settings out of a class's body."""

import typing
from typing import Any

from _prim import MISSING, get_slot, instance_dict, is_instance, lookup, set_slot, type_of, unsupported

from ...product._contracts.shapes import is_function
from ...product._import import is_placeholder
from ..abc import ABCMeta
from ._errors import PydanticUndefined, PydanticUserError
from ._plans import Plan, compiler_for, info_of, with_aliases
from ._records import whole_schema
from .config import FOLLOWED, FOR_JSON, WITHOUT_EFFECT
from .fields import FieldInfo, ModelPrivateAttr, PrivateAttr
from .functional_validators import Marked

__name__ = "pydantic._internal._model_construction"

_KEYWORDS = (*FOLLOWED, *WITHOUT_EFFECT, *FOR_JSON, "revalidate_instances")
_waiting: list[Any] = []
"""The models with an annotation that names something not yet defined."""


class ModelMetaclass(ABCMeta):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **keywords: Any) -> Any:
        if not any([is_instance(base, ModelMetaclass) for base in bases]):
            return super().__new__(mcls, name, bases, namespace, **keywords)
        config = namespace["model_config"] = _config(bases, namespace, keywords)
        private = namespace["__private_attributes__"] = _inherited(bases, "__private_attributes__")
        marked = namespace["__pydantic_marked__"] = _inherited(bases, "__pydantic_marked__")
        assigned = _sort_members(namespace, bases, private, marked)
        namespace["__pydantic_fields__"] = {}
        if config.get("frozen") and "__hash__" not in namespace and _has_no_own_hash(bases):
            namespace["__hash__"] = _hash_fields
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        cls.__pydantic_custom_init__ = not get_slot(cls.__init__, ".is pydantic's", False)
        set_slot(cls, ".assigned", assigned)
        _waiting[:] = [other for other in (*_waiting, cls) if not try_to_finish(other, cls)]
        super(cls, cls).__pydantic_init_subclass__(**keywords)  # type: ignore[misc]
        return cls

    def __instancecheck__(cls, instance: Any) -> bool:
        return type.__instancecheck__(cls, instance)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        return type.__subclasscheck__(cls, subclass)

    @property
    def model_fields(cls) -> Any:
        return cls.__pydantic_fields__  # type: ignore[attr-defined]


def _inherited(bases: tuple[type, ...], name: str) -> dict[str, Any]:
    return {key: item for base in bases[::-1] for key, item in getattr(base, name, {}).items()}


def _config(bases: tuple[type, ...], namespace: dict[str, Any], keywords: dict[str, Any]) -> dict[str, Any]:
    config = {key: item for base in bases for key, item in getattr(base, "model_config", {}).items()}
    older = namespace.get("Config")
    if older is not None and "model_config" in namespace:
        raise PydanticUserError('"Config" and "model_config" cannot be used together')
    if older is not None:
        config |= {name: getattr(older, name) for name in dir(older) if not name.startswith("__")}
    return (
        config
        | namespace.get("model_config", {})
        | {name: keywords.pop(name) for name in _KEYWORDS if name in keywords}
    )


def _has_no_own_hash(bases: tuple[type, ...]) -> bool:
    return bases[0].__hash__ in (None, _hash_fields)


def _hash_fields(model: Any) -> int:
    values = tuple([vars(model).get(name) for name in model.__pydantic_fields__])
    return hash(values[0] if len(values) == 1 else values or 0)


def _is_class_variable(annotation: Any) -> bool:
    if is_placeholder(annotation):
        return False
    if is_instance(annotation, str):
        return bool(annotation.partition("[")[0].rpartition(".")[2] == "ClassVar")
    return annotation is typing.ClassVar or typing.get_origin(annotation) is typing.ClassVar


def _sort_members(
    namespace: dict[str, Any], bases: tuple[type, ...], private: dict[str, Any], marked: dict[str, Marked]
) -> dict[str, Any]:
    """Take the defaults of fields and private attributes out of the namespace, and give the former."""
    annotations = namespace.get("__annotations__", {})
    inherited = {
        name: hint
        for base in bases
        for cls in base.__mro__
        for name, hint in vars(cls).get("__annotations__", {}).items()
    }
    ignored = (property, classmethod, staticmethod, type, *namespace["model_config"].get("ignored_types", ()))
    assigned = {}
    for name in {**namespace, **annotations}:
        member = namespace.get(name, MISSING)
        is_variable = _is_class_variable(annotations.get(name, inherited.get(name)))
        if name.startswith("__") or name == "model_config" or is_variable:
            if name == "__pydantic_extra__":
                unsupported("pydantic's typed extra fields")
        elif is_placeholder(member) and name not in annotations:
            unsupported(f"`{name}` of a pydantic model, whose value cannot be analysed")
        elif type_of(member) is Marked:
            marked[name], namespace[name] = member, member.wrapped
        elif name not in annotations and (
            is_function(member) or is_instance(member, ignored) or type_of(member).__module__ in ("functools", "typing")
        ):
            continue
        elif name.startswith("_"):
            namespace.pop(name, None)
            is_ready = type_of(member) is ModelPrivateAttr
            private[name] = member if is_ready else PrivateAttr(PydanticUndefined if member is MISSING else member)
        elif name not in annotations:
            raise PydanticUserError(f"A non-annotated attribute was detected: `{name}`.")
        elif member is not MISSING:
            assigned[name] = namespace.pop(name)
    return assigned


def _infos(cls: Any, newest: Any) -> dict[str, FieldInfo]:
    infos: dict[str, FieldInfo] = {}
    for base in cls.__mro__[::-1]:
        if base.__module__ == "pydantic.main" and base.__name__ == "BaseModel":
            continue
        compiler = compiler_for(base, cls.model_config)
        compiler.variables = _variables(cls)
        if newest is not None and newest.__module__ == base.__module__ and newest.__name__ not in compiler.names:
            # Its name is bound only once its metaclass has returned.
            compiler.local_names.setdefault(newest.__name__, newest)
        assigned = get_slot(base, ".assigned", None)
        assigned = instance_dict(base) if assigned is None else assigned
        for name, written in instance_dict(base).get("__annotations__", {}).items():
            if name.startswith("_") or name == "model_config" or _is_class_variable(written):
                continue
            info = info_of(compiler.resolved(written), assigned.get(name, MISSING))
            infos[name] = with_aliases(name, info, cls.model_config.get("alias_generator"))
    return infos


def _variables(cls: Any) -> dict[Any, Any]:
    return {
        key: item
        for base in cls.__mro__[::-1]
        for key, item in instance_dict(base).get("__pydantic_variables__", {}).items()
    }


def try_to_finish(cls: Any, newest: Any = None) -> bool:
    if get_slot(cls, ".plan", None) is not None:
        return True
    try:
        infos = _infos(cls, newest)
    except NameError:
        return False
    cls.__pydantic_fields__ = infos
    for name, marked in cls.__pydantic_marked__.items():
        known = (*infos, *cls.__pydantic_marked__, "*")
        if marked.options.get("check_fields") is not False and any([field not in known for field in marked.fields]):
            raise PydanticUserError(f"Decorators defined with incorrect fields: {cls.__name__}.{name}")
    plan = Plan(cls, cls.model_config, infos, cls.__pydantic_marked__)
    plan.schema = whole_schema(plan)
    set_slot(cls, ".plan", plan)
    return True


def plan_of(cls: Any) -> Plan:
    if lookup(cls, "__pydantic_marked__") is MISSING:
        raise PydanticUserError("Pydantic models should inherit from BaseModel, which cannot be instantiated directly")
    if not try_to_finish(cls):
        unsupported(f"the model {cls.__name__}, an annotation of which names something that its module does not define")
    return get_slot(cls, ".plan")
