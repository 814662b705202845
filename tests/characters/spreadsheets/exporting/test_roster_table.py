"""Exported characters import again unchanged: into their own campaign, and into an empty one."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from characters.common import text
from characters.sheets.frozen.sheet import UPP_DIGITS
from characters.spreadsheets.exporting import downloads, roster_table
from tests.characters.spreadsheets.helpers import imported, preview, sheets
from tests.support.factories import CampaignFactory, CharacterFactory

AWKWARD = [
    *("=1+1", "'=1", "-", "+2", "@x", "#N/A", "None", "Total", "Name", "Voss, Imara", '"Doc"', '12" blade'),
    *("Area 51", "Zero-G", "C++", "3", "007", "a: b", "(x)", "[x", "x]", "a;b|c", "_x0041_", "knife", "?"),
    *("Tough", "Melee", "```", "שלום", "翅常", "🙂"),
]
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=12) | st.text("\"',;:()[]-=?| a1", max_size=6)
LINE = TEXT.map(text.clean_line)
NAME = LINE.filter(bool)


def names(most):
    return st.lists(NAME, min_size=1, max_size=most, unique_by=(text.fold_name, str.lower))


def fill(campaign, draw):
    def some(rows):
        return draw(st.lists(st.sampled_from(rows), max_size=3, unique=True))

    def catalogue(related):
        return [related.create(name=name) for name in draw(names(3))]

    system = campaign.system
    skills, players = catalogue(campaign.skills), [None, *catalogue(campaign.players)]
    home = campaign.details.create(name="Home world")
    if system.has_defence:
        weapons, armour, merits = map(catalogue, (campaign.weapons, campaign.armour, campaign.merits))
        tiers = {m: [None, *(m.tiers.create(name=n, price=1) for n in draw(names(2)))] for m in merits}
    for index, name in enumerate(draw(names(3))):
        character = CharacterFactory(
            campaign=campaign,
            name=name,
            number=index * 100 + draw(st.integers(1, 100)),
            kind=draw(st.sampled_from(["pc", "npc"])),
            player=draw(st.sampled_from(players)),
            species=draw(LINE),
            faction=draw(LINE),
            gm_notes=text.clean_paragraphs("\n".join(draw(st.lists(TEXT, max_size=3)))),
            dead=draw(st.booleans()),
            retired=draw(st.booleans()),
        )
        for skill in some(skills):
            character.levels.create(skill=skill, level=draw(st.integers(system.lowest_level, 20)))
        for condition in draw(st.lists(NAME, max_size=2)):
            flags = {flag: draw(st.booleans()) for flag in ("resists_treatment", "visible")}
            character.conditions.create(name=condition, note=draw(LINE), **flags)
        if system.wound_fields:
            character.upp = draw(
                st.sampled_from(["777E77", "077700"]) | st.text(UPP_DIGITS, min_size=6, max_size=6)
            )
        for field, digit in zip(system.wound_fields, character.upp, strict=False):
            setattr(character, field, draw(st.integers(0, UPP_DIGITS.index(digit))))
        if system.has_defence:
            character.health = draw(st.integers(1, 99))
            character.at_zero = draw(st.sampled_from(["dead", "unconscious"]))
            character.armour = draw(st.sampled_from([None, *armour]))
            character.spare_armour.set(set(some(armour)) - {character.armour})
            character.weapons.set(some(weapons))
            character.xp_lines.create(kind="award", amount=draw(st.integers(-2000, 2000)))
            for merit in some(merits):
                character.held_merits.create(
                    merit=merit, subject=draw(LINE), tier=draw(st.sampled_from(tiers[merit]))
                )
        character.details = {home.key: value} if (value := draw(LINE)) else {}
        character.save()


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("rules", ["babylon", "traveller"])
@settings(max_examples=20, phases=[Phase.generate])  # shrinking a whole campaign takes many minutes
@given(data=st.data())
def test_round_trip(rules, data):
    campaign = CampaignFactory(rules=rules)
    fill(campaign, data.draw)
    for file_format in downloads.CONTENT_TYPES:
        file = downloads.as_file(*roster_table.export(campaign), file_format)
        again = preview(campaign, file)
        assert [*again.problems, *again.notices, *again.left_out, *again.additions] == []
        assert len(again.same) == campaign.characters.count()

        empty = CampaignFactory(rules=rules)
        imported(empty, file, add_missing=True)
        assert sheets(empty) == sheets(campaign)


def test_untidy_text_from_a_form_is_not_a_change(campaign):
    player = campaign.players.create(name="")
    CharacterFactory(campaign=campaign, name="Al  Bo", player=player, faction="A\xa0B", gm_notes="a\r\nb\x0b")
    assert len(preview(campaign, downloads.as_file(*roster_table.export(campaign), "xlsx")).same) == 1


def test_each_rule_system_has_only_its_own_columns(ship):
    assert roster_table.template(ship) == [
        "Name",
        "Player",
        "Type",
        "Species",
        "Faction",
        "UPP",
        "Skills",
        "GM notes",
        "Career",
        "Rank",
    ]
    assert not {"Health", "Merits", "Weapons", "Armour", "XP", "At zero"} & set(roster_table.export(ship)[0])
    assert not {"UPP", "STR lost"} & set(roster_table.export(CampaignFactory())[0])
