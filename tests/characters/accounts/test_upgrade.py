"""A backup that release 68ea449 made, with a member in each role, two players and a prop."""

from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from babylon.backups import archive, checks, restore
from characters.accounts import members
from characters.accounts.members import ReplacedLinks
from characters.models import Campaign


@pytest.fixture
def club(transactional_db):
    with Path(__file__).with_name("crew-68ea449.zip").open("rb") as file, archive.unpack(file) as backup:
        checks.check_backup(backup)
        restore.restore_backup(backup)
    return Campaign.objects.get()


def test_cards_phones_and_tokens_still_work_and_members_count_as_having_seen_what_they_could(club):
    ana, bo = club.players.all()
    scanning, signed_in = Client(), Client()
    signed_in.cookies["player"] = bo.token
    sheet = reverse("phone", args=[club.public_id])
    assert "Ana" in scanning.get(f"/p/{ana.token}/", follow=True).text
    assert "Bo" in signed_in.get(sheet).text

    prop = Client(headers={"Authorization": "Bearer the-reactors-token"})
    hazard = {"victims": [ana.characters.get().pk]}
    replies = [
        prop.post("/api/v1/actions/hazard", body, "application/json")
        for body in (hazard, hazard | {"overrule": ["actor_down"]})
    ]
    assert [reply.status_code for reply in replies] == [200, 403]

    removed = {
        role: members.remove(club.members.get(role=role)) for role in ("medic", "door", "marshal", "gm")
    }
    assert removed == {
        "medic": ReplacedLinks(),
        "door": ReplacedLinks(players=2),
        "marshal": ReplacedLinks(wall=True),
        "gm": ReplacedLinks(join_link=True),
    }
    assert {phone.get(sheet).status_code for phone in (scanning, signed_in)} == {200}
