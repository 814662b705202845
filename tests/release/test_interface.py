"""A program written against any release still works. `__main__.py` records a release."""

import json
from pathlib import Path

import pytest

from tests.release.interface import accepts, broken

RELEASES = sorted(Path(__file__).parent.glob("*.json"))


@pytest.mark.parametrize("path", RELEASES, ids=[path.stem for path in RELEASES])
def test_nothing_released_has_gone(path):
    assert list(broken(json.loads(path.read_text("utf-8")))) == []


def test_each_kind_of_loss_is_found():
    assert RELEASES
    names = ["resolution.gone", "resolution.journal:gone", "resolution.journal:Receipt.gone"]
    addresses = ["babylon serve --gone", "route gone /gone/"]
    released = {"names": {**dict.fromkeys(names), "resolution.journal:read": "game"}, "addresses": addresses}
    assert list(broken(released)) == [
        *(f"{each} is gone" for each in (*addresses, *names)),
        "resolution.journal:read took (game), and takes (session)",
    ]


@pytest.mark.parametrize(
    ("now", "suits"),
    [
        ("a b= :c", True),
        ("a= b= c= :d=", True),
        ("a b= d= :c", True),
        ("a :c", False),
        ("a b :c", False),
        ("b= a= :c", False),
        ("a :b= :c", False),
        ("a b= :c :d", False),
    ],
)
def test_parameters_may_only_gain_optional_ones(now, suits):
    assert accepts(now, "a b= :c") == suits
