import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from characters.campaigns.edits import after_edit
from tests.resolution.support.evening import words

MARKUP = "<script>alert(1)</script>%(by)s"


def tiles(response):
    return re.findall(r'data-name="([^"]+)"', response.text)


def test_a_live_update_carries_only_the_tiles_that_changed(evening):
    evening.tap("adjust", target="Bo", amount=-1)
    assert tiles(evening.page("desk", since=2)) == ["Bo"]
    assert tiles(evening.page("desk", since=3)) == []
    evening.tap("entries/3/strike")
    for since in (3, 99, "²"):
        assert tiles(evening.page("desk", since=since)) == ["Ana", "Bo", "Zoë", "Thug"]


def test_the_clock_alone_raises_alerts_and_changes_nobody(evening, monkeypatch):
    evening.tap("adjust", target="Bo", amount=-1)
    evening.tap("admit", target="Bo", pick="Zoë")
    evening.tap("countdown", name="Reactor breach", seconds="5:00")
    assert "Nothing needs a GM." in words(evening.page("alerts"))
    later = timezone.now() + timedelta(minutes=10)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert re.search(
        r"Time is up 5:\d\d Reactor breach Clear Medlab Bo Ready: roll", words(evening.page("alerts"))
    )
    assert evening.figure("Bo").health == 3


def test_the_medlab_board(evening):
    evening.tap("hazard", victims=["Ana", "Bo"], amount=1)
    evening.tap("admit", target="Bo", pick="Zoë")
    evening.tap("change-doctor", target="Bo", pick="Ana")
    assert re.search(r"In treatment Bo 3/4 Ana \d+:\d\d .* waiting Ana 3/4", words(evening.page("medlab")))
    evening.tap("abandon", target="Bo")
    assert "The beds are empty." in words(evening.page("medlab"))


def test_the_log_is_filtered_and_searched(evening):
    evening.tap("test", by="Zoë", skill="Medicine", die=5)
    evening.tap("start-fight", fighters=["Ana", "Bo"], client=evening.colleague)
    evening.tap("attack", by="Ana", target="Bo", die=10)
    evening.tap("note", text="A lucky one", entry=5)

    def found(**query):
        return [row.entry.number for row in evening.page("log", **query).context["rows"]]

    assert found(character="Bo") == [5, 4, 2]
    assert found(kind="attacks") == [5]
    assert found(gm=evening.timeline.entry(4).author.name) == [4]
    assert found(fight=4) == [5, 4]
    assert found(text="ZOE SUCC") == [3]
    assert found(before=3) == [2, 1]
    assert "Note: A lucky one" in words(evening.page("log", kind="attacks"))


def test_the_rules_page_has_the_odds_and_this_campaigns_rulings(evening):
    evening.campaign.killing_blow_roll = True
    evening.campaign.save()
    page = evening.page("rules")
    assert [check.chance * 100 for check in page.context["odds"][:5]] == [10, 60, 70, 80, 90]
    assert (
        "House ruling A declaration is cancelled if the victim wakes or the killer falls. The blow takes"
        in words(page)
    )


def test_a_session_is_ended_and_reopened(evening):
    evening.tap("death", target="Bo", cause="The airlock", warned="on")
    assert "Bo died, and stays dead." in words(evening.page("end-session", 1))
    evening.client.post(evening.url("end-session", 1), {"key": uuid4().hex})
    assert "No session is running" in words(evening.page("desk"))
    evening.client.post(evening.url("reopen-session", 1), {"key": uuid4().hex})
    evening.tap("entries/3/strike")
    evening.client.post(evening.url("end-session", 1), {"key": uuid4().hex})
    assert not evening.campaign.characters.get(name="Bo").dead


def test_a_second_start_is_refused_in_words(evening):
    page = evening.client.post(
        evening.url("start-session"), {"key": uuid4().hex, "everyone": ""}, follow=True
    )
    assert "A session is running already." in words(page)
    assert evening.campaign.sessions.count() == 1


@pytest.mark.parametrize("route", ["desk", "fights", "medlab", "log", "rules", "alerts"])
def test_an_empty_campaign_has_every_page(gm_client, campaign, route):
    path = "" if route == "desk" else f"{route}/"
    assert "Meridian Station" in words(gm_client.get(f"/c/{campaign.public_id}/{path}"))


def test_users_text_stays_text(evening):
    ana = evening.table.characters["Ana"]
    ana.name = ana.gm_notes = MARKUP
    ana.faction = evening.campaign.factions.create(name=MARKUP)
    ana.save()
    evening.campaign.weapons.filter(name="Pistol").update(name=MARKUP)
    after_edit(evening.campaign, evening.gm)
    replies = [
        evening.tap("hazard", victims=[ana.pk], amount=1, cause=f"{MARKUP} "),
        evening.tap("condition", target=ana.pk, name=MARKUP),
        evening.tap(
            "attack", by=ana.pk, target="Bo", weapon="Pistol", die=9, modifier=1, reason=f"{MARKUP} "
        ),
        evening.open("entries/4/strike"),
        evening.page("desk", who=ana.pk),
        evening.page("log"),
        evening.page("medlab"),
    ]
    for reply in replies:
        assert "<script>alert" not in reply.text
        assert "&lt;script&gt;alert(1)&lt;/script&gt;%(by)s" in reply.text
