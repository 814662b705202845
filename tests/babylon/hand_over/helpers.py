import pytest
from django.utils import timezone

from characters import models
from characters.campaigns.edits import after_edit
from characters.common.refusals import RefusedError
from characters.xp import ledger
from resolution.journal import sessions
from resolution.models import GameSession
from tests.babylon.hand_over.computers import all_rows
from tests.resolution.support.stored_session import key


def fill_every_table(club, gm):
    """Adds what a `FullCampaign` lacks."""
    rows, campaign = club.rows, club.campaign
    character, player, detail = rows["character"], rows["player"], rows["detail"]
    tier = rows["merit"].tiers.create(name="Tier", price=1)
    rows["merit"].effects.create(kind="skill", skill=rows["skill"], amount=1)
    character.spare_armour.add(rows["armour"])
    character.levels.create(skill=rows["skill"], level=1)
    character.held_merits.create(merit=rows["merit"], tier=tier)
    character.held_pools.create(pool=rows["pool"], maximum=2)
    character.conditions.create(name="Limp", saved=rows["savedcondition"])
    campaign.characters.filter(pk=character.pk).update(details={detail.key: "Tall"})
    campaign.players.filter(pk=player.pk).update(details={detail.key: "Vegan"})
    after_edit(campaign, gm)
    campaign.characters.filter(pk=rows["npc"].pk).update(player=player)
    character.held_items.update(count=2)
    after_edit(campaign, gm)
    ledger.award([character], 2, f"downtime:{rows['period'].pk}", "Downtime", gm)
    chosen = {f"skill_{rows['skill'].pk}": "1", f"merit_{rows['merit'].pk}_0": str(tier.pk)}
    chosen |= {f"merit_{rows['merit'].pk}_0_subject": "42", f"detail_{detail.pk}": "43"}
    campaign.applications.update(answers={"player_name": "Ann", "name": "Ash", "faction": ""} | chosen)
    campaign.members.get(user=gm).shown_links.create(token=player.token)
    models.LastImport.objects.create(campaign=campaign, summary="1 new", trace={})
    rows["game"].attendances.create(player=player, answer="playing", day=rows["game"].day)
    character.downtimes.get().items.create(item=rows["item"], change=1)
    rows["handout"].addressees.create(kind="character", character=character)
    rows["delivery"].parts.add(rows["handout"].parts.create(text="More", skill=rows["skill"], level=1))
    rows["scene"].roles.create(kind="character", character=character)
    rows["scene"].handouts.create(handout=rows["handout"], title="Letter")
    sessions.end(GameSession.find(campaign), gm, key(), at=timezone.now())


def assert_refused(computers, content, words, **arguments):
    before = all_rows()
    with pytest.raises(RefusedError, match=words):
        computers.take_over(content, **arguments)
    assert all_rows() == before
