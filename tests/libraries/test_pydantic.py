"""Generated models validate, report and dump alike under pydantic and under its model."""

import itertools
import random

import pytest

from .agreement import check_agreement, seeds
from .shapes import choices, indented

pytestmark = pytest.mark.filterwarnings("ignore")

HEADER = """
import copy, dataclasses, enum
from datetime import date, datetime
from decimal import Decimal
from typing import *
from pydantic import (
    AfterValidator, AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer,
    PositiveInt, PrivateAttr, RootModel, SecretStr, StrictInt, StringConstraints, TypeAdapter, ValidationError,
    WrapValidator, computed_field, conlist, field_serializer, field_validator, model_validator, validate_call,
)
from pydantic.alias_generators import to_camel, to_pascal, to_snake
from pydantic_core import PydanticCustomError

def plain(value):
    if isinstance(value, BaseModel):
        return (type(value).__name__, plain(dict(value)), sorted(value.model_fields_set))
    if type(value) in (list, tuple):
        return (type(value).__name__, [plain(item) for item in value])
    if type(value) in (set, frozenset):
        return (type(value).__name__, sorted([repr(item) for item in value]))
    if type(value) is dict:
        return [(plain(key), plain(item)) for key, item in value.items()]
    if isinstance(value, BaseException):
        return (type(value).__name__, str(value))
    return (type(value).__name__, value if type(value) in (int, str, bool) else repr(value))

def explain(error):
    if isinstance(error, ValidationError):
        return [(it["type"], it["loc"], it["msg"], plain(it["input"]), plain(it.get("ctx"))) for it in error.errors()]
    return type(error).__name__

def report(work):
    try:
        work()
    except ValidationError as error:
        return str(error), error.error_count(), error.title, [it.get("url") for it in error.errors()]

class Size(enum.IntEnum):
    S = 0
    M = 1

class Mode(str, enum.Enum):
    A = "a"
    B = "b"

class Cat(BaseModel):
    kind: Literal["cat"] = "cat"
    lives: int = Field(default=9, ge=0)

class Dog(BaseModel):
    kind: Literal["dog"]
    lives: int = 1
    friend: Optional["Dog"] = None

class Puppy(Dog):
    age: int = 0

@dataclasses.dataclass
class Spot:
    lives: int
    tags: list[str] = dataclasses.field(default_factory=list)

class Entry(TypedDict, total=False):
    lives: Required[int]
    kind: str

class Page[T](BaseModel):
    lives: T

def not_one(value):
    if value == 1:
        raise ValueError("one")
    return value

def or_zero(value, handler):
    try:
        return handler(value)
    except ValidationError:
        return 0
"""

# Annotations, each group with the values that suit it.
KINDS = [
    (
        """int | int | float | bool | StrictInt | PositiveInt | Size | Optional[int] | Literal[0, 1, 'a'] | Decimal
        Annotated[int, Field(ge=0, lt=2)] | Annotated[float, Field(gt=0.5)] | Annotated[int, Field(multiple_of=2)]
        Union[int, str] | Union[float, int] | Union[bool, float, None] | Annotated[Optional[int], Field(le=0)] | Any
        Annotated[int, AfterValidator(not_one), Field(gt=-1)] | Annotated[int, BeforeValidator(not_one)]
        Union[Size, str]
        Annotated[int, WrapValidator(or_zero)] | Annotated[int, PlainSerializer(lambda v: [v])] | RootModel[int]
        Annotated[Decimal, Field(max_digits=2, decimal_places=1, ge=0)]""",
        "n | n | n | n | n > 0 | str(n) | [1.0, 0.5, 2.25, -1.0][n] | ' 1_0 ' | 'a' | Size.M | b'1' | Decimal('1.50')",
    ),
    (
        """str | str | bytes | Mode | Optional[str] | Literal['a', 'b']
        Annotated[str, Field(min_length=1, max_length=2)]
        Annotated[str, Field(pattern=r'^a+$')] | Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True)]
        Union[Mode, str] | Union[bytes, str] | bool | Annotated[str, AfterValidator(str.strip), Field(min_length=1)]""",
        "'a' * n | 'a' * n | 'ab'[n > 0] | ' a ' | 'a\\n' | b'b' | Mode.A | 'yes' | n",
    ),
    (
        """list[int] | list[str] | set[int] | tuple[int, ...] | tuple[int, str] | frozenset[int] | Sequence[int] | list
        conlist(int, min_length=1, max_length=2) | Union[list[int], list[str]] | Optional[list[Size]]
        list[PositiveInt]
        Annotated[set[int], Field(max_length=1)] | RootModel[list[int]]""",
        "[n] | [0] * n | [1, n] | (n, 'a') | {n} | ['1', 'x', n] | [] | 'ab' | {'a': n}",
    ),
    (
        """Cat | Dog | Union[Cat, Dog] | Annotated[Union[Cat, Dog], Field(discriminator='kind')] | Optional[Dog] | Spot
        Entry | dict[str, int] | dict[str, Any] | Page[int] | Page[PositiveInt] | Union[Dog, dict[str, Any]]
        Union[dict[str, Any], Dog] | Union[Cat, dict[str, int]] | Union[Dog, Puppy]""",
        """{'lives': n} | {'lives': n} | {'kind': 'dog', 'lives': n} | {'kind': 'cat', 'lives': str(n)}
        {'kind': 'x'} | {}
        Cat(lives=abs(n)) | Puppy(kind='dog', age=n) | {'kind': 'dog', 'friend': {'kind': 'dog', 'lives': 'x'}}
        Spot(n)
        {'kind': 'dog', 'age': n}""",
    ),
    (
        "date | datetime | Optional[date] | Annotated[date, Field(gt=date(2020, 1, 1))]",
        "date(2020, 1, 2) | '2020-01-01' | datetime(2020, 1, 2, 3) | '2020-01-02T00:00:00' | 'soon' | [n]",
    ),
]
SETTINGS = """
    extra='forbid' | extra='allow' | frozen=True | strict=True | validate_assignment=True | populate_by_name=True
    str_strip_whitespace=True | use_enum_values=True | alias_generator=to_pascal, populate_by_name=True
    str_max_length=1
    validate_default=True | loc_by_alias=False | coerce_numbers_to_str=True | from_attributes=True
"""
DEFAULTS = """
    | | | | = None | = VALUE | = Field(default_factory=lambda: VALUE) | = Field(alias='ALIAS') | = Field(frozen=True)
    = Field(VALUE, validation_alias=AliasChoices('ALIAS', 'NAME')) | = Field(VALUE, validate_default=True)
    = Field(VALUE, validation_alias=AliasPath('ALIAS', 0), serialization_alias='out')
    = Field(exclude=True, repr=False)
"""
MEMBERS = [
    ["@field_validator('a')", "@classmethod", "def v1(cls, value):", "    return not_one(value)"],
    ["@field_validator('*', mode='before')", "def v2(cls, value):", "    return 0 if value == 2 else value"],
    [
        "@field_validator('b')",
        "def v3(cls, value, info):",
        "    if 'a' not in info.data or info.data['a'] == 0:",
        "        raise PydanticCustomError('mine', 'no {what}', {'what': info.field_name})",
        "    return value",
    ],
    ["@model_validator(mode='after')", "def v4(self):", "    not_one(self.a)", "    return self"],
    ["@computed_field", "@property", "def both(self) -> bool:", "    return self.a == self.b"],
    ["@field_serializer('a')", "def s1(self, value):", "    return [self.b is None]"],
    [
        "_seen: list = PrivateAttr(default_factory=list)",
        "def model_post_init(self, context):",
        "    self._seen.append(1)",
    ],
    ["limit: ClassVar[int] = 3"],
]
BEFORE = ["@model_validator(mode='before')", "@classmethod", "def v5(cls, data):", "    return {'a': 1} | data"]
USES = """
    m | m.model_dump() | m.model_dump() | m.model_dump(mode='json') | m.model_dump_json() | repr(m) | str(m)
    m.model_dump(by_alias=True, exclude_none=True) | m.model_dump(exclude_unset=True)
    m.model_dump(exclude_defaults=True)
    m.model_dump(include={'a'}) | m.model_dump(exclude={'a': True, 'b': {'lives'}}) | m.model_copy(update={'b': m.a})
    m == m.model_copy(deep=True) | m == M.model_construct(**dict(m)) | m.model_extra | m.missing | m._seen | m.limit
    (setattr(m, 'a', VALUE), m)[1] | (setattr(m, 'other', n), m)[1] | setattr(m, 'limit', n) | copy.copy(m)
    M.model_validate(m) is m
    len({m, m}) | [(name, it.is_required(), it.alias) for name, it in M.model_fields.items()]
"""


def program(definitions, steps):
    observations = ", ".join(f"attempt(lambda: plain({step}))" for step in steps)
    return f"{HEADER}\ndef observe(n):\n{indented([*definitions, f'return [{observations}]'])}\n"


def model(rng):
    kinds = dict(zip("ab", rng.choices(KINDS, [6, 3, 3, 3, 1], k=2), strict=True))

    def value(name):
        return rng.choice(choices(kinds[name][1])) if rng.random() < 0.95 else "None"

    settings = rng.sample(choices(SETTINGS), rng.choice([0, 1, 1, 2]))
    settings = (
        settings[:1]
        if any(word in settings[0] and word in settings[-1] for word in ("extra", "populate") if settings)
        else settings
    )
    body = [f"model_config = ConfigDict({', '.join(settings)})"]
    for name, (annotations, _) in kinds.items():
        default = rng.choice([part.strip() for part in DEFAULTS.replace("\n", "|").split("|")])
        # pydantic dumps a model of the wrong class as if it were the right one.
        fallback = "None" if kinds[name] is KINDS[3] else value(name)
        default = "" if "extra='allow'" in settings and "AliasPath" in default else default
        default = default.replace("VALUE", fallback).replace("ALIAS", name.upper()).replace("NAME", name)
        body.append(f"{name}: {rng.choice(choices(annotations))} {default}")
    members = MEMBERS + [BEFORE] * ("validate_assignment=True" not in settings)
    body += [line for member in rng.sample(members, rng.choice([0, 1, 2])) for line in member]

    def data():
        keys = [(name if rng.random() < 0.85 else name.upper(), name) for name in kinds if rng.random() < 0.92]
        return (
            "{" + ", ".join([f"{key!r}: {value(name)}" for key, name in keys] + ["'z': n"] * (rng.random() < 0.2)) + "}"
        )

    tries = [data() for _ in range(4)]
    lines = ["class M(BaseModel):", indented(body), "m = None", f"for data in [{', '.join(tries)}]:"]
    lines += ["    made = attempt(M.model_validate, data)", "    m = made if isinstance(made, M) else m"]
    steps = [f"M(**{tries[0]})", f"M.model_validate({tries[1]}, strict={rng.choice([None, True])})"]
    steps += [f"report(lambda: M(**{tries[2]}))", "m"]
    return lines, steps + [f"m and ({use.replace('VALUE', value('a'))})" for use in rng.sample(choices(USES), 5)]


@pytest.mark.parametrize("seed", seeds(30))
def test_the_model_agrees(tmp_path, seed):
    check_agreement(tmp_path, program(*model(random.Random(seed))), range(3))


@pytest.mark.parametrize(("annotation", "alphabet"), [("int", "01_-+. "), ("float", "1_.e- "), ("bool", "oOn1 ")])
def test_every_short_text_is_parsed_alike(tmp_path, annotation, alphabet):
    longest = 4 if annotation != "bool" else 2
    texts = ["".join(letters) for size in range(longest + 1) for letters in itertools.product(alphabet, repeat=size)]
    source = f"""{HEADER}
def parse(text, adapter=TypeAdapter({annotation})):
    try:
        return adapter.validate_python(text)
    except ValidationError:
        return None

def observe(n):
    return [(text, parse(text)) for text in {texts!r}]
"""
    check_agreement(tmp_path, source, range(1))


def test_the_rest_agrees(tmp_path):
    definitions = """
        @validate_call
        def scale(a: PositiveInt, b: float = Field(2, lt=3)):
            return a * b
        class Older(BaseModel):
            first_name: SecretStr = SecretStr("s")
            class Config:
                alias_generator = to_camel
        class Custom(BaseModel):
            a: int
            b: int = Field(default_factory=lambda data: data["a"] + 1)
            def __init__(self, **data):
                super().__init__(**{"a": 5} | data)
    """
    steps = """
        scale(n) | scale('2', b=n + 2) | Older(firstName='x').model_dump_json(by_alias=True) | Older().dict() | Custom()
        Custom.model_validate({'a': [n, 'x', '3'][n]}) | Dog.model_validate_json('{"kind": "dog", "lives": "2"}')
        Dog.model_validate_json('[]') | Dog.model_validate(Spot(n), from_attributes=True) | Dog.model_validate(n)
        TypeAdapter(list[Cat]).dump_json([Cat()])
        report(lambda: TypeAdapter(dict[int, bool]).validate_python({'a': n}))
        [f(name) for f in (to_camel, to_pascal, to_snake) for name in 'a_b _ab_1 HTTPCode2x aB a__b a-b'.split()]
    """
    lines = [line[8:] for line in definitions.strip("\n").splitlines()]
    check_agreement(tmp_path, program(lines, choices(steps)), range(3))
