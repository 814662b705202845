import re

import pytest
from django.core.exceptions import ValidationError

from characters.campaigns.edits import after_edit
from characters.models import Skill
from characters.players import player_links
from tests.characters.helpers import add_sample
from tests.resolution.support.evening import words


def test_the_terms_and_exact_chance_show_before_the_roll(ship):
    page = words(ship.open("task", by="Orla", skill="Engineer"))
    assert "2 attempts at 11 or less on 2D6 (INT 11)" in page
    assert "99.9% to win the task (1295/1296)" in page


def test_skill_0_and_no_skill_differ(ship):
    assert "Vacc Suit-0 41.7%" in words(ship.open(who="Orla"))
    assert "Bribery 16.2% Pilot untrained" in words(ship.open("task", by="Orla"))
    assert "can’t be used untrained. Overrule" in words(ship.open("task", by="Orla", skill="Pilot"))


def test_the_server_rolls_as_many_dice_as_the_task_has(ship, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda sides: sides - 1)
    assert ": 18 ✗" in words(ship.tap("task", by="Orla", skill="Bribery", die="server"))
    assert ": 12 ✗" in words(ship.tap("task", by="Orla", skill="Engineer", die="server"))


def test_one_roll_entered_twice_is_not_a_push(ship):
    ship.tap("ask", who=["Orla"], skill="Engineer")
    [task] = ship.state.tasks
    assert "Leave Well Enough Alone?" in words(ship.tap("attempt", task=task, rolled=0, die=5))
    ship.tap("attempt", task=task, rolled=0, die=5, client=ship.colleague, status=409)
    assert ship.state.tasks[task].rolls == (5,)


def test_tasks_use_wounded_attributes_until_they_heal(ship):
    assert "DEX 7 → 4" in words(ship.tap("wound", target="Orla", dex_points=3))
    assert "at 3 or less on 2D6 (DEX 4, Skill-0 −1)" in words(ship.open("task", by="Orla", skill="Vacc Suit"))
    assert "DEX 4 → 7" in words(ship.tap("heal", target="Orla", dex_points=9))
    assert "Enter the points lost" in words(ship.tap("wound", target="Orla", status=422))


def test_an_npc_is_made_up_from_a_upp(ship):
    ship.tap("improvise", name="Guard", upp="9 8 10 6 5 4", skill="Pilot", level=0)
    assert "Guard 98A654" in words(ship.page("desk"))
    assert "Pilot-0" in words(ship.open(who="Guard"))


@pytest.mark.parametrize(
    "route", ["desk", "log", "rules", "characters", "settings", "door", "print", "sessions", "phone"]
)
def test_no_trace_of_the_other_system(ship, route):
    ship.tap("wound", target="Orla", str_points=7)
    ship.client.get(f"/p/{player_links.ensure_player(ship.table.characters['Orla']).token}/")
    pages = [ship.page(route), ship.open(who="Orla"), ship.open("condition", target="Orla")]
    for page in pages:
        assert page.status_code == 200
        assert not re.search(r"\b(Health|Defence|medlab|first aid|armour|merit)", words(page), re.IGNORECASE)
    assert ship.page("medlab").url == ship.page("fights").url == ship.url("desk")


def test_an_npc_with_no_player_is_not_asked(ship):
    ship.tap("improvise", name="Pirate", upp="777777", skill="Engineer", level=2, count=1)
    assert "Ask the player" in words(ship.open("task", by="Orla", skill="Engineer"))
    assert "Ask the player" not in words(ship.open("task", by="Pirate", skill="Engineer"))
    assert "Pirate has no player" in words(ship.tap("ask", who=["Pirate"], skill="Engineer", status=422))
    ship.tap("task", by="Pirate", skill="Engineer", need=2, die=5)
    ship.tap("hand-over", task=4, status=422)


@pytest.mark.parametrize(("level", "needs"), [(1, "41.7%"), (0, "untrained")])
def test_a_jack_of_all_trades_has_skill_0_in_whatever_they_lack(ship, level, needs):
    jack = add_sample(ship.campaign, Skill, "Jack-of-all-Trades")
    ship.table.characters["Orla"].levels.create(skill=jack, level=level)
    after_edit(ship.campaign, ship.gm)
    assert f"Pilot {needs}" in words(ship.open("task", by="Orla"))
    assert "2 attempts at 11 or less" in words(ship.open("task", by="Orla", skill="Engineer"))
    ship.tap("task", by="Orla", skill="Pilot", die="server", status=200 if level else 409)
    assert ("2D6 once, as Skill-0" in words(ship.page("print-pack", parts="cards"))) == bool(level)


def test_only_one_skill_is_jack_of_all_trades(ship):
    add_sample(ship.campaign, Skill, "Jack-of-all-Trades")
    with pytest.raises(ValidationError, match="already Jack-of-all-Trades"):
        Skill(campaign=ship.campaign, name="Handy", jack_of_all_trades=True).full_clean()
