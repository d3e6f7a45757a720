"""Lets the tests import the package from the checkout, and gives them a small project to verify."""

import os
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "python"))

SHOP = """
    def share(total: int, people: int) -> int:
        return total // people

    def double(count: int) -> int:
        return count + count

    def read(path: str) -> str:
        return __import__("os").readlink(path)

    class Basket:
        def first(self, prices: list[int]) -> int:
            return prices[0]
"""

PROOFS = """
    import pytest
    from shop import double, read, share
    from verifypy import assume

    @pytest.mark.verify(unwind=10)
    def test_double(count: int) -> None:
        assume(count > 0)
        assert double(count) > count

    @pytest.mark.verify
    def test_share(total: int, people: int) -> None:
        share(total, people)

    @pytest.mark.verify
    def test_read(path: str) -> None:
        read(path)

    def test_plain(tmp_path):
        assert double(2) == 4
"""


def write(path, text):
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The current folder, holding `shop.py`."""
    write(tmp_path / "shop.py", SHOP)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    monkeypatch.setenv("VERIFYPY_BINARY", os.environ.get("VERIFY", str(ROOT / "target" / "release" / "verify")))
    return tmp_path
