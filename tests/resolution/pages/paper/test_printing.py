import re

from characters.campaigns.edits import after_edit
from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.play.attacks.rules import AdjustHealth, Hazard
from resolution.play.cast.rules import AddNpcs
from resolution.play.conditions.rules import AddCondition
from resolution.play.death.rules import DeclareKill
from resolution.play.healing.rules import Admit
from resolution.play.traveller.rules import Wound
from tests.resolution.support.evening import end, ids, play, words
from tests.support.factories import CharacterFactory

EVERYTHING = ["cards", "roster", "rules"]


def test_cards_carry_no_secret_in_or_out_of_session(evening):
    ana = evening.table.characters["Ana"]
    evening.campaign.characters.update(gm_notes="MARKER notes")
    ana.conditions.create(name="MARKER implant", visible=False)
    ana.conditions.create(name="A limp")
    after_edit(evening.campaign, evening.gm)
    play(evening, AddCondition(target=str(ana.pk), condition=FrozenCondition("MARKER poison", visible=False)))
    assert "MARKER poison secret" in words(evening.page("print-pack", parts="roster"))
    during = evening.page("print-pack", parts="cards")
    end(evening)
    for page in (during, evening.page("print-pack", parts="cards")):
        assert "A limp" in page.text
        assert "MARKER" not in page.text
        assert "Thug" not in page.text


def test_the_roster_has_the_state_of_play(evening):
    ana, bo, zoe = ids(evening, "Ana", "Bo", "Zoë")
    CharacterFactory(campaign=evening.campaign, name="Late")
    play(
        evening,
        Hazard(victims=(bo,), amount=9),
        Admit(by=zoe, target=bo),
        DeclareKill(by=ana, target=bo),
        AdjustHealth(target=ana, amount=-1),
        AddNpcs(sheet=evening.figure("Thug").sheet, count=2),
    )
    page = evening.page("print-pack", parts="roster")
    assert re.search(r"Unconscious since \S+ Kill declared by Ana In medlab with Zoë", words(page))
    assert re.search(r"Late #5 .* Not in the session Zoë .* Thug 1 NPC .* Thug 2 NPC", words(page))
    assert re.findall(r'Health 4</b> <span [^>]*aria-label="(\d)/4"', page.text) == ["3", "0", "4", "4"]


def test_the_rules_have_this_campaigns_rulings(evening):
    evening.campaign.medlab_minutes = 7
    evening.campaign.save()
    assert "after 7 minutes" in words(evening.page("print-pack", parts="rules"))


def test_single_cards_are_reprinted_by_badge(evening):
    page = evening.page("print-pack", parts="cards", badges="#3, 1")
    assert [card.figure.name for card in page.context["cards"]] == ["Ana", "Zoë"]
    refused = evening.page("print-pack", parts="cards", badges="1 99 x ²")
    assert refused.status_code == 422
    assert "badge numbers 99, x, ²." in words(refused)
    assert "Tick at least one." in words(evening.page("print-pack"))


def test_travellers_pages_have_no_trace_of_the_other_rules(ship):
    [orla] = ids(ship, "Orla")
    play(ship, Wound(target=orla, points=(7, 0, 0), cause="A fall"))
    pack = ship.page("print-pack", parts=EVERYTHING)
    assert "Engineer-2 INT 2D6 ≤11" in words(pack)
    assert "Vacc Suit-0 2D6 ≤DEX−1" in words(pack)
    pages = [
        pack,
        *map(ship.page, ("door", "print", "from-paper", "sessions")),
        *(ship.page(route, 1) for route in ("recap", "players-recap", "export-log")),
        ship.page("character-history", orla),
    ]
    for page in pages:
        assert page.status_code == 200
        assert not re.findall(
            r"(?i)\b(?:defence|health|medlab|weapons?|armour|merits?|xp|first aid)\b", words(page)
        )


def test_an_empty_campaign_says_what_to_do_next(gm_client, campaign):
    for path, advice in {
        "door/": "Add or import some",
        "print/pack/?parts=cards": "Add or import some",
        "from-paper/": "Start or reopen one",
        "sessions/": "Start a session",
    }.items():
        assert advice in words(gm_client.get(f"/c/{campaign.public_id}/{path}"))


def test_travellers_pack_says_how_each_skill_is_rolled(ship):
    rules = words(ship.page("print-pack", parts="rules"))
    assert "DEX Pilot, Vacc Suit* INT Engineer SOC Bribery* * can be tried untrained." in rules
