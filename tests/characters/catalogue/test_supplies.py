from django.urls import reverse

from characters.catalogue import samples
from characters.sheets import lifecycle
from resolution.play.items.rules import MoveItem
from tests.characters.helpers import save_part
from tests.resolution.support.stored_session import StoredSession, committed, who
from tests.support.factories import CharacterFactory


def save(client, character, part, **fields):
    with committed():
        assert save_part(client, character, part, **fields).status_code == 302


def test_a_count_edited_during_play_merges_by_difference(gm_client, gm, campaign):
    ana, cash = CharacterFactory(campaign=campaign), campaign.items.create(name="Credits")
    nerve = campaign.pools.create(name="Nerve")
    save(gm_client, ana, "carries", add_0=f"item_{cash.pk}", count_0=1000)
    table = StoredSession(campaign, gm)
    table.do(MoveItem(by=who(ana), item=cash.pk, count=500))
    save(gm_client, ana, "carries", **{f"item_{cash.pk}": 1100})
    save(gm_client, ana, "pools", **{f"pool_{nerve.pk}": 3})
    assert (table[ana].sheet.count(cash.pk), table[ana].pool_left(nerve.pk)) == (600, 3)
    table.end()
    assert ana.sheet().count(cash.pk) == 600


def test_the_samples_come_only_when_asked_for(gm_client, campaign):
    address = reverse("stock-samples", args=[campaign.public_id])
    gm_client.post(address)
    assert not campaign.catalogue().has_supplies
    for _twice in range(2):
        gm_client.post(address, {"supplies": ""})
    assert campaign.items.get(name="Antidote").freeze().cures == "Poisoned"


def test_a_lasting_condition_with_a_saved_name_has_its_terms(gm_client, campaign):
    samples.stock_supplies(campaign)
    save(gm_client, ana := CharacterFactory(campaign=campaign), "conditions", name_new="plague")
    assert ana.sheet().conditions == (campaign.conditions.get(name="Plague").freeze().condition,)


def test_a_copied_npc_has_the_same_supplies(gm, campaign):
    npc = CharacterFactory(campaign=campaign, kind="npc")
    npc.held_items.create(item=campaign.items.create(name="Cells"), count=6)
    npc.held_pools.create(pool=campaign.pools.create(name="Nerve"), maximum=2)
    twin = lifecycle.copy_npc(npc, "Twin", gm).sheet()
    assert (twin.items, twin.pools) == (npc.sheet().items, npc.sheet().pools) != ((), ())
