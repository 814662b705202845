"""Each part of a character's page, edited by one GM."""

import pytest

from characters.catalogue import samples
from characters.sheets import history
from characters.sheets.page import PART_FORMS
from tests.characters.helpers import character_url, open_part, part_values, save_part
from tests.resolution.support.evening import words
from tests.support.factories import CharacterFactory


def errors(response):
    assert response.status_code == 422
    return response.context["form"].errors


def option(row):
    return f"{row._meta.model_name}_{row.pk}"


def merit_option(campaign, name, tier=None):
    merit = campaign.merits.get(name=name)
    tier = merit.tiers.get(name=tier).pk if tier else 0
    return f"{'named' if merit.repeatable else 'merit'}_{merit.pk}_{tier}"


def stored(character):
    return type(character).objects.get(pk=character.pk)


def test_a_sheet_is_filled_in_part_by_part(gm_client, campaign, priya):
    ranged, pistol = campaign.skills.get(name="Ranged"), campaign.weapons.get(name="Pistol")
    save_part(
        gm_client, priya, "skills", **{f"level_{ranged.pk}": 3, f"level_{priya.levels.get().skill_id}": 0}
    )
    save_part(
        gm_client, priya, "carries", add_0=option(pistol), add_1=option(campaign.armour.get(name="Flak vest"))
    )
    save_part(
        gm_client,
        priya,
        "merits",
        add_0=merit_option(campaign, "Tough"),
        add_1=merit_option(campaign, "Nimble"),
    )
    save_part(gm_client, priya, "identity", faction="Docks", species="Narn", number="")
    sheet = stored(priya).sheet()
    assert [(held.skill.name, held.level) for held in sheet.levels] == [("Ranged", 3)]
    assert (sheet.defence_under(campaign).value, sheet.max_health.value, priya.weapons.get()) == (
        8,
        5,
        pistol,
    )
    assert (stored(priya).faction.name, stored(priya).species, sheet.number) == ("Docks", "Narn", 1)
    assert [line.by.username for line in history.changes(priya)] == ["gm"] * 5


def test_saving_an_untouched_part_changes_nothing(gm_client, campaign, priya):
    samples.stock_supplies(campaign)
    language = campaign.merits.get(name="Language")
    priya.held_merits.create(merit=language, tier=language.tiers.last(), subject="Narn")
    priya.held_items.create(item=campaign.items.first(), count=1234)
    priya.held_pools.create(pool=campaign.pools.first(), maximum=2)
    priya.conditions.create(name="Limp", note="Left leg", visible=False, minutes=60, seconds_run=90)
    priya.weapons.set(campaign.weapons.all()[:2])
    priya.spare_armour.set(campaign.armour.all())
    campaign.characters.update(gm_notes="\nOwes\n\n  the Guild ")
    before = stored(priya)
    sheet = before.sheet()
    for part, form in PART_FORMS.items():
        if form.applies_to(before):
            assert save_part(gm_client, priya, part).status_code == 302, part
    assert (stored(priya).sheet(), stored(priya).gm_notes) == (sheet, before.gm_notes)


@pytest.mark.parametrize(
    "typed",
    [
        {"name": "RENÉ  B"},
        {"name": "Rene\u0301 B"},
        {"name": "\u200b"},
        {"number": 202601},
        {"number": 2},
        {"health": 0},
        {"kind": "ghost"},
    ],
)
def test_it_refuses_what_the_importer_would_and_keeps_the_typing(gm_client, campaign, priya, typed):
    campaign.characters.create(name="René B")
    refused = save_part(gm_client, priya, "identity", species="Narn", **typed)
    assert errors(refused).keys() == typed.keys()
    assert (part_values(refused)["species"], stored(priya).species) == ("Narn", "")


def test_a_part_saves_no_other_column(gm_client, campaign, priya, other_campaign):
    smuggled = {"dead": "on", "gm_notes": "Mine", "campaign": other_campaign.pk}
    assert save_part(gm_client, priya, "identity", **smuggled).status_code == 302
    assert list(campaign.characters.values_list("dead", "gm_notes")) == [(False, "")]


def test_a_gun_is_swapped_and_armour_taken_off(gm_client, campaign, priya):
    pistol, rifle = (campaign.weapons.get(name=name) for name in ("Pistol", "Rifle"))
    vest, suit = campaign.armour.all()
    save_part(gm_client, priya, "carries", add_0=option(pistol), add_1=option(vest))
    swap = {f"remove_{option(pistol)}": "on", "add_0": option(rifle), "add_1": option(suit)}
    save_part(gm_client, priya, "carries", **swap)
    assert (priya.weapons.get(), stored(priya).armour, priya.spare_armour.get()) == (rifle, vest, suit)
    save_part(gm_client, priya, "carries", worn="")
    assert (stored(priya).armour, priya.spare_armour.count()) == (None, 2)
    save_part(gm_client, priya, "carries", worn=suit.pk, **{f"remove_{option(suit)}": "on"})
    assert (stored(priya).armour, priya.spare_armour.get()) == (None, vest)


def test_an_item_is_added_once_and_a_count_of_none_removes_it(gm_client, campaign, priya):
    cash = option(campaign.items.create(name="Credits"))
    assert "same thing twice" in words(save_part(gm_client, priya, "carries", add_0=cash, add_1=cash))
    save_part(gm_client, priya, "carries", add_0=cash, count_0=350)
    assert priya.held_items.get().count == 350
    save_part(gm_client, priya, "carries", **{cash: 0})
    assert not priya.held_items.exists()


def test_a_merit_is_held_once_and_at_its_own_tier(gm_client, campaign, priya):
    tough, limited = merit_option(campaign, "Tough"), merit_option(campaign, "Language", "Limited")
    assert "would have Tough twice" in words(save_part(gm_client, priya, "merits", add_0=tough, add_1=tough))
    fluent = campaign.merits.get(name="Language").tiers.last()
    assert "add_0" in errors(save_part(gm_client, priya, "merits", add_0=f"{tough[:-1]}{fluent.pk}"))
    save_part(gm_client, priya, "merits", add_0=limited, add_subject_0="Narn")
    assert "twice" in words(save_part(gm_client, priya, "merits", add_0=limited, add_subject_0="NARN"))
    held = priya.held_merits.get()
    save_part(gm_client, priya, "merits", **{f"tier_{held.pk}": fluent.pk})
    assert list(priya.held_merits.values_list("pk", "tier", "subject")) == [(held.pk, fluent.pk, "Narn")]


def test_a_condition_is_added_hidden_and_removed(gm_client, priya):
    assert "name_new" in errors(save_part(gm_client, priya, "conditions", note_new="No name"))
    save_part(gm_client, priya, "conditions", name_new="Limp", visible_new=None)
    limp = priya.conditions.get(visible=False)
    assert "name_new" in errors(save_part(gm_client, priya, "conditions", name_new="LIMP"))
    save_part(gm_client, priya, "conditions", **{f"remove_{limp.pk}": "on"})
    assert not priya.conditions.exists()


def test_archived_rows_stay_only_with_those_who_have_them(gm_client, campaign, priya):
    priya.weapons.add(campaign.weapons.get(name="Knife"))
    campaign.weapons.update(archived=True)
    campaign.skills.update(archived=True)
    for part, held, other in (("carries", "Knife", "Rifle"), ("skills", "Piloting", "Science")):
        form = words(gm_client.get(character_url("character", priya), {"edit": part}))
        assert (held in form, other in form) == (True, False)
        assert save_part(gm_client, priya, part).status_code == 302
    assert priya.weapons.count() == priya.levels.count() == 1


def test_no_part_takes_another_campaigns_row(gm_client, priya, other_campaign):
    samples.stock(other_campaign)
    theirs = CharacterFactory(campaign=other_campaign).conditions.create(name="Theirs")
    before = stored(priya).sheet()
    for part, sent in (
        ("carries", {"add_0": option(other_campaign.weapons.first())}),
        (
            "carries",
            {"add_0": option(other_campaign.armour.first()), "worn": other_campaign.armour.first().pk},
        ),
        ("merits", {"add_0": merit_option(other_campaign, "Tough")}),
        ("skills", {f"level_{other_campaign.skills.first().pk}": 3}),
        ("conditions", {f"name_{theirs.pk}": "Stolen", f"remove_{theirs.pk}": "on"}),
    ):
        save_part(gm_client, priya, part, **sent)
    assert (stored(priya).sheet(), stored(theirs).name) == (before, "Theirs")


@pytest.mark.parametrize("typed", ["777b77", "7 7 7 11 7 7"])
def test_a_traveller_has_a_upp_and_skill_0(gm_client, ship, typed):
    orla = CharacterFactory(campaign=ship)
    levels = {f"level_{ship.skills.get(name=name).pk}": n for name, n in (("Engineer", 2), ("Pilot", 0))}
    save_part(gm_client, orla, "characteristics", upp=typed)
    save_part(gm_client, orla, "skills", **levels)
    assert (stored(orla).upp, sorted(orla.levels.values_list("level", flat=True))) == ("777B77", [0, 2])
    save_part(gm_client, orla, "skills")
    assert orla.levels.count() == 2
    save_part(gm_client, orla, "skills", **dict.fromkeys(levels, ""))
    assert not orla.levels.exists()


def test_lasting_wounds_are_edited_within_the_upp(gm_client, ship):
    orla = CharacterFactory(campaign=ship)
    assert "dex_lost" in errors(save_part(gm_client, orla, "characteristics", dex_lost=8))
    save_part(gm_client, orla, "characteristics", dex_lost=3)
    assert stored(orla).sheet().wounds == (0, 3, 0)


def test_the_desk_holds_the_wounds_during_a_session(gm_client, ship, request):
    orla = CharacterFactory(campaign=ship)
    opened = open_part(gm_client, orla, "characteristics")
    request.getfixturevalue("in_session")
    assert "no longer here" in words(save_part(gm_client, orla, "characteristics", opened, dex_lost=3))
    assert stored(orla).dex_lost == 0
