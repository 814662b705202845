import re
from uuid import uuid4

import pytest

from tests.resolution.support.evening import words

FIGHT = 3


@pytest.fixture
def fight(evening):
    response = evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"], name="Docking bay")
    assert response.headers["HX-Redirect"] == evening.url("fight", 1, FIGHT)
    return evening


def test_the_page_shows_who_is_to_act_and_what_will_land(fight):
    fight.tap("attack", by="Ana", target="Thug", weapon="Pistol", die=5, in_fight=FIGHT)
    page = words(fight.page("fight", 1, FIGHT))
    assert "Round 1 · 1 of 3 has acted" in page
    assert "NPCs · 1 standing Thug Health 2 −2 falls as the round ends · To act · Knife → Ana" in page


def test_the_other_side_is_offered_first(fight):
    page = words(fight.open(who="Ana", in_fight=FIGHT))
    assert page.index("Thug") < page.index("Bo")


def test_two_gms_end_one_round(fight):
    fight.tap("end-round", fight=FIGHT, round=1, client=fight.colleague)
    page = words(fight.tap("end-round", fight=FIGHT, round=1, status=409))
    assert "That round has ended." in page
    assert "Docking bay: round 1 ends." in page
    assert fight.state.fights[FIGHT].round == 2


def test_copies_are_numbered_and_each_has_its_own_health(fight):
    sheet = fight.table.characters["Thug"].pk
    fight.tap("add-npcs", original=sheet, count=2, in_fight=FIGHT)
    fight.tap("add-npcs", original=sheet, count=1, in_fight=FIGHT)
    fight.tap("adjust", target="Thug 2", amount=-1)
    assert [fight.figure(f"Thug {n}").health for n in (1, 2, 3)] == [2, 1, 2]
    assert len(fight.state.fights[FIGHT].fighters) == 6


def test_an_improvised_npc_fights_and_leaves_no_record(fight):
    fight.tap("improvise", name="Sniper", health=3, level=2, weapon="Pistol", in_fight=FIGHT)
    page = words(fight.tap("attack", by="Sniper", target="Ana", weapon="Pistol", die=4))
    assert "4 + Ranged 2 = 6 against Defence 6: hit" in page
    fight.client.post(fight.url("end-session", 1), {"key": uuid4().hex})
    assert fight.state.ended
    assert fight.campaign.characters.count() == 4


def test_one_tap_rolls_every_npc_and_one_undoes_them(fight):
    fight.tap("add-npcs", original=fight.table.characters["Thug"].pk, count=2, in_fight=FIGHT)
    fight.tap("aim", by="Thug", target="Bo", weapon="Knife")
    for _retry in range(2):
        fight.tap("roll-npcs", fight=FIGHT, key="one-volley")
    targets = [fight.state.figures[deed.target].name for deed in fight.state.fights[FIGHT].deeds]
    assert targets == ["Bo", "Ana", "Ana"]
    fight.tap(f"entries/{fight.timeline.revision}/strike", undo=1)
    assert not fight.state.fights[FIGHT].deeds


def test_an_ended_fight_shows_its_last_round(fight):
    fight.tap("other", by="Bo", text="Bars the door")
    fight.tap("end-fight", fight=FIGHT)
    page = words(fight.page("fight", 1, FIGHT))
    assert "The fight is over" in page
    assert "Bo: Bars the door" in page
    assert "Nobody is fighting" in words(fight.page("fights"))
    assert fight.page("fight", 1, 99).status_code == 404


def test_at_the_desk_a_hit_in_a_fight_says_that_it_waits(fight):
    assert "It takes effect when the round ends." in words(fight.tap("attack", by="Bo", target="Ana", die=10))
    fight.tap("end-round", fight=FIGHT, round=1)
    assert "It takes effect when" not in words(fight.page("log"))


@pytest.mark.parametrize("stray", [FIGHT, "9" * 5000], ids=["a fight", "too long for a number"])
def test_a_refusal_ignores_a_fight_that_its_form_does_not_have(fight, stray):
    page = words(fight.tap("stop-countdown", countdown=1, fight=stray, status=409))
    assert "That has been dealt with already." in page
    assert "start fighting" not in page


def test_a_target_list_marks_the_fallen(evening):
    evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"])
    evening.tap("adjust", target="Thug", amount=-2)
    assert "Thug Down Bo Def 7" in words(evening.open("attack", by="Ana"))


def test_end_round_is_filled_only_when_everyone_has_acted(fight):
    def filled():
        return bool(
            re.search(r'<button class="primary"[^>]*>\s*End round', fight.page("fight", 1, FIGHT).text)
        )

    for name in ("Ana", "Bo", "Thug"):
        assert not filled()
        fight.tap("other", by=name, text="Waits")
    assert filled()


@pytest.mark.parametrize(
    ("extra", "told", "health"), [(1, "2 + flanked 1", 1), (-1, "2 − flanked 1", 3), (-5, "2 − flanked 5", 4)]
)
def test_an_attack_takes_a_damage_adjustment_and_never_heals(evening, extra, told, health):
    shot = {"by": "Ana", "target": "Zoë", "weapon": "Pistol", "die": 5}
    assert told in words(evening.tap("attack", **shot, extra_damage=extra, damage_reason="flanked"))
    assert evening.figure("Zoë").health == health
    assert 'value="flanked"' in evening.open("entries/3/amend").text
