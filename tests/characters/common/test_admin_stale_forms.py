import pytest

from tests.characters.helpers import admin_url, inline_rows, submit, untouched_values
from tests.support.clients import signed_in
from tests.support.factories import PlayerFactory

pytestmark = pytest.mark.usefixtures("priya")

ROWS = {
    "campaign": lambda campaign: campaign,
    "skill": lambda campaign: campaign.skills.first(),
    "weapon": lambda campaign: campaign.weapons.first(),
    "armour": lambda campaign: campaign.armour.first(),
    "merit": lambda campaign: campaign.merits.get(name="Tough"),
    "player": lambda campaign: PlayerFactory(campaign=campaign),
}


@pytest.mark.parametrize("kind", ROWS)
def test_another_gms_edit_stops_one_save(gm_client, colleague, campaign, kind):
    row = ROWS[kind](campaign)
    opened = untouched_values(gm_client.get(admin_url(row))) | {"name": "Mine"}
    submit(signed_in(colleague), admin_url(row), name="Theirs")

    refused = gm_client.post(admin_url(row), opened)
    row.refresh_from_db()
    assert row.name == "Theirs"
    assert "changed after you opened it: Changed: Name." in refused.text

    assert gm_client.post(admin_url(row), untouched_values(refused)).status_code == 302
    row.refresh_from_db()
    assert row.name == "Mine"


def test_another_gms_edit_of_an_inline_stops_one_save(gm_client, colleague, campaign):
    merit = campaign.merits.create(name="Lucky", price=1)
    opened = untouched_values(gm_client.get(admin_url(merit)))
    submit(signed_in(colleague), admin_url(merit), **inline_rows("effects", {"kind": "defence", "amount": 1}))
    assert "changed after you opened it: Added" in gm_client.post(admin_url(merit), opened).text


def test_a_save_that_changed_nothing_or_another_row_stops_nobody(gm_client, colleague, campaign):
    mine, other = campaign.weapons.all()[:2]
    opened = untouched_values(gm_client.get(admin_url(mine))) | {"name": "Mine"}
    assert submit(signed_in(colleague), admin_url(mine)).status_code == 302
    assert submit(signed_in(colleague), admin_url(other), name="Theirs").status_code == 302
    assert gm_client.post(admin_url(mine), opened).status_code == 302


@pytest.mark.parametrize("part", ["effects", "tiers"])
def test_a_part_that_was_removed_meanwhile_is_named(gm_client, colleague, campaign, part):
    page = admin_url(campaign.merits.get(name={"effects": "Tough", "tiers": "Language"}[part]))
    opened = untouched_values(gm_client.get(page))
    assert submit(signed_in(colleague), page, **{f"{part}-0-DELETE": "on"}).status_code == 302

    refused = gm_client.post(page, opened)
    assert "Someone has removed one of these" in refused.text
    assert "Someone has removed one of these" in gm_client.post(page, untouched_values(refused)).text
