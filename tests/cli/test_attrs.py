"""attrs runs from its installed source, and an input is whatever its validators accept."""

SOURCE = """
import attr
from attrs import Factory, define, field, frozen, validators

@define
class Basket:
    count: int = field(validator=validators.ge(0))
    tags: list[str] = Factory(list)

@frozen
class Size:
    units: int = field(converter=int)
    kind: str = field(default="a", validator=validators.in_(["a", "b"]))

def validated(basket: Basket): return 1 // (basket.count + 1)
def zero(basket: Basket): return 1 // basket.count
def assigned(basket: Basket, count: int): basket.count = count
def listed(size: Size): assert size.kind in ("a", "b") and size in {size}
def other_kind(size: Size): assert size.kind == "a"
def converted(text: str): return Size(text)
def copied(basket: Basket): assert attr.asdict(attr.evolve(basket, count=1, tags=[])) == {"count": 1, "tags": []}
"""


def test_validators_and_converters_run(project):
    results = project.scan(SOURCE, "--replay", "--jobs", "1")
    found = {
        name: [(it["exception"], it["replay"]["outcome"]) for it in results[name]["violations"]] for name in results
    }
    assert [name for name in results if results[name]["state"] == "no-issue"] == ["validated", "listed", "copied"]
    assert {name: failures for name, failures in found.items() if failures} == {
        "zero": [("ZeroDivisionError", "confirmed")],
        "assigned": [("ValueError", "confirmed")],
        "other_kind": [("AssertionError", "confirmed")],
        "converted": [("ValueError", "confirmed")],
    }
