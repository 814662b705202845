"""A part that was opened before somebody else changed the character."""

import pytest

from characters.xp import purchases
from tests.characters.helpers import open_part, part_values, save_part, unsaved_purchase
from tests.resolution.support.evening import words
from tests.support.clients import signed_in


def levels(character):
    return dict(character.levels.values_list("skill__name", "level"))


def field(campaign, skill):
    return f"level_{campaign.skills.get(name=skill).pk}"


def test_two_gms_in_one_part_both_keep_their_edits(gm_client, campaign, priya, colleague):
    opened = open_part(gm_client, priya, "identity")
    save_part(signed_in(colleague), priya, "identity", name="Priya Raman", species="Narn")
    assert save_part(gm_client, priya, "identity", opened, faction="Docks", species="Narn").status_code == 302
    assert campaign.characters.values_list("name", "species", "faction__name").get() == (
        "Priya Raman",
        "Narn",
        "Docks",
    )


def test_a_purchase_is_not_undone_by_an_edit_of_another_skill(gm_client, campaign, priya, colleague):
    opened = open_part(gm_client, priya, "skills")
    purchases.buy(unsaved_purchase(priya, "Piloting", level=3), 6, colleague)
    save_part(gm_client, priya, "skills", opened, **{field(campaign, "Melee"): 1})
    assert levels(priya) == {"Piloting": 3, "Melee": 1}


def test_the_same_field_is_replaced_only_after_its_new_value_is_shown(gm_client, campaign, priya, colleague):
    opened = open_part(gm_client, priya, "skills")
    purchases.buy(unsaved_purchase(priya, "Piloting", level=3), 6, colleague)
    purchases.buy(unsaved_purchase(priya, "Melee", level=1), 2, colleague)
    refused = save_part(gm_client, priya, "skills", opened, **{field(campaign, "Piloting"): 1})
    assert ("it has become “3”" in words(refused), levels(priya)) == (True, {"Piloting": 3, "Melee": 1})
    save_part(gm_client, priya, "skills", part_values(refused))
    assert levels(priya) == {"Piloting": 1, "Melee": 1}


def test_merits_bought_meanwhile_stay_as_bought(gm_client, campaign, priya, colleague):
    purchases.buy(unsaved_purchase(priya, "Language", tier="Limited", subject="Narn"), 2, colleague)
    opened = open_part(gm_client, priya, "merits")
    purchases.buy(unsaved_purchase(priya, "Language", tier="Fluent", subject="Narn"), 2, colleague)
    purchases.buy(unsaved_purchase(priya, "Tough"), 4, colleague)
    save_part(gm_client, priya, "merits", opened, add_0=f"merit_{campaign.merits.get(name='Nimble').pk}_0")
    held = set(priya.held_merits.values_list("merit__name", "tier__name"))
    assert held == {("Language", "Fluent"), ("Tough", None), ("Nimble", None)}


def test_gear_given_meanwhile_stays(gm_client, campaign, priya, colleague):
    opened, (mine, theirs), vest = (
        open_part(gm_client, priya, "carries"),
        campaign.weapons.all()[:2],
        campaign.armour.first(),
    )
    save_part(signed_in(colleague), priya, "carries", add_0=f"weapon_{theirs.pk}", add_1=f"armour_{vest.pk}")
    save_part(gm_client, priya, "carries", opened, add_0=f"weapon_{mine.pk}")
    assert (set(priya.weapons.all()), campaign.characters.get().armour) == ({mine, theirs}, vest)


@pytest.mark.parametrize(("typed", "status"), [("Right leg", 422), ("", 302)])
def test_an_edit_of_a_condition_that_has_gone_does_not_bring_it_back(gm_client, priya, typed, status):
    limp = priya.conditions.create(name="Limp")
    opened, note = open_part(gm_client, priya, "conditions"), f"note_{limp.pk}"
    limp.delete()
    assert save_part(gm_client, priya, "conditions", opened, **{note: typed}).status_code == status
    assert not priya.conditions.exists()


def test_a_save_that_is_sent_again_undoes_nothing(gm_client, campaign, priya, colleague):
    opened = open_part(gm_client, priya, "notes")
    save_part(gm_client, priya, "notes", opened, gm_notes="First")
    save_part(signed_in(colleague), priya, "notes", gm_notes="Second")
    assert save_part(gm_client, priya, "notes", opened, gm_notes="First").status_code == 302
    assert campaign.characters.get().gm_notes == "Second"
