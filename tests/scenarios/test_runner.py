"""A runner that let a wrong file pass would make every scenario worthless."""

import re

import pytest

from tests.test_scenarios import play

HIT = 'do = "damage", target = "Ana", amount = 1'


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (
            HIT + ", expect = { health = { Ana = 4 } }",
            "step 1 (damage): health: expected {'Ana': 4}, got {'Ana': 3}",
        ),
        (HIT + ', expect = { refused = "not_hurt" }', "refused: expected not_hurt, got None"),
        (HIT + ', expect = { outcome = "success" }', "outcome: expected 'success', got None"),
        (HIT + ", expect = { also_struck = [] }", "also_struck: expected [], got None"),
        (HIT + ", expect = { helth = {} }", "unknown 'helth'"),
        (HIT + ", colour = 1", "unknown 'colour'"),
        ('do = "interrupt", target = "Ana"', "refused: expected None, got no_declaration"),
        ('do = "interrupt", target = "Zed"', "unknown character 'Zed'"),
        ('do = "strike", entry = "x"', "unknown id 'x'"),
        ('do = "forecast", sides = [["Ana"]], expect = { wins = [0.9] }', "wins: expected"),
        ('do = "forecast", sides = [["Ana"]], expect = { falls = { Ana = 0.1 } }', "falls: expected"),
        ('do = "dance"', "unknown step 'dance'"),
    ],
)
def test_a_wrong_step_fails_and_says_why(db, monkeypatch, step, complaint):
    with pytest.raises(AssertionError, match=re.escape(complaint)):
        play(f"characters.Ana = {{}}\nsteps = [{{ {step} }}]", monkeypatch)


@pytest.mark.parametrize("line", ["colour = 1", "settings.speed = 1", "characters.Bo = { helth = 1 }"])
def test_an_unknown_set_up_key_fails(db, monkeypatch, line):
    with pytest.raises(AssertionError, match="unknown"):
        play(f"{line}\ncharacters.Ana = {{}}\nsteps = [{{ {HIT} }}]", monkeypatch)
