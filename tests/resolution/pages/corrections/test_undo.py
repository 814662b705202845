"""Undo names one entry, and takes that back or nothing."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tests.resolution.pages.panel.test_crew import crew_tap, join
from tests.resolution.pages.panel.test_late_taps import answer
from tests.resolution.support.evening import words


def shown(evening, client=None):
    """What the bar's Undo sends, on a page that is up to date."""
    page = (client or evening.client).get(evening.url("alerts"))
    return dict(parse_qsl(re.search(r'undo/\??([^"]*)" data-undo', page.text)[1]))


def follow(client, reply, attribute, ending):
    address = re.search(rf'{attribute}="([^"]*/{ending}/[^"]*)"', reply.text)[1]
    path, _mark, query = html.unescape(address).partition("?")
    if attribute == "hx-get":
        return client.get(f"{path}?{query}")
    return client.post(path, {"key": "the-offer", **dict(parse_qsl(query))})


@pytest.fixture
def mistaken(evening):
    """Entry 3 is good, and entry 4 is a slip. This is the reply to the slip."""
    evening.tap("adjust", target="Ana", amount=-1, key="the-good-one")
    return evening.tap("attack", by="Ana", target="Bo", weapon="Pistol", die=9, key="the-slip")


@pytest.mark.parametrize("last_tap", ["the-slip", ""])
def test_it_does_nothing_when_another_gm_has_struck_that_entry(evening, mistaken, last_tap):
    evening.tap("entries/4/strike", client=evening.colleague)
    refused = evening.tap("undo", status=409, seen=5, last_tap=last_tap, **shown(evening))
    assert "has been struck already" in words(refused)
    assert evening.figure("Ana").health == 3
    follow(evening.client, refused, "data-tap", "strike")
    assert (evening.figure("Ana").health, shown(evening)) == (4, {})


def test_nor_when_it_went_as_a_knock_on(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    evening.tap("adjust", target="Bo", amount=-4, client=evening.colleague)
    evening.tap("declare", by="Ana", target="Bo")
    preview = evening.tap("entries/4/strike", client=evening.colleague, status=409)
    evening.tap("entries/4/strike", client=evening.colleague, previewed=preview.context["preview"].digest)
    evening.tap("undo", status=409, **shown(evening))
    assert evening.figure("Ana").health == 3


def test_nor_when_the_same_gm_has_undone_it_on_another_device(evening, mistaken):
    evening.tap("undo", entry=4)
    evening.tap("undo", status=409, seen=5, last_tap="the-slip", **shown(evening))
    assert evening.figure("Ana").health == 3


def test_it_asks_when_the_latest_entry_came_from_another_device(evening, mistaken):
    asked = evening.tap("undo", status=409, seen=4, last_tap="the-good-one", **shown(evening))
    assert re.findall(r"entries/(\d+)/strike", asked.text) == ["4", "3"]
    assert not evening.timeline.corrections.struck_by


def test_a_second_undo_need_not_wait_for_the_first_to_be_shown(evening, mistaken):
    for tap in ("the-slip", "the-good-one"):
        evening.tap("undo", entry=4, seen=4, last_tap=tap)
    assert sorted(evening.timeline.corrections.struck_by) == [3, 4]


def test_an_entry_that_was_amended_unseen_is_shown_first(evening, mistaken):
    evening.tap(
        "entries/4/amend", client=evening.colleague, filled=1, by="Ana", target="Thug", weapon="Pistol", die=9
    )
    assert "Ana hits Thug" in words(evening.tap("undo", status=409, entry=4, seen=4))
    assert not evening.timeline.corrections.struck_by


def test_a_result_follows_a_correction(evening, mistaken):
    evening.tap("entries/4/strike", client=evening.colleague)
    again = follow(evening.client, mistaken, "hx-get", "results")
    assert ("Struck by" in again.text, 'class="sentence' in again.text) == (True, False)


def test_a_medic_is_told_that_it_was_struck(evening):
    medic = join(evening, "medic")
    evening.tap("hazard", victims=["Ana", "Bo"], amount=1)
    crew_tap(evening, medic, "admit", by="Zoë", target="Ana")
    given = {"key": "the-slip", "by": evening.figure("Zoë").id, "target": evening.figure("Bo").id}
    slip = medic.post(evening.url("crew-action", 1, "admit"), given)
    evening.tap("entries/5/strike")
    assert "struck already" in crew_tap(evening, medic, "undo", 409, **shown(evening, medic))
    assert list(evening.timeline.corrections.struck_by) == [5]
    assert "has been struck" in words(follow(medic, slip, "hx-get", "result"))


def test_a_late_entry_is_named_when_it_is_undone(evening):
    evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"])
    evening.tap("end-round", fight=3, round=1, client=evening.colleague)
    late = {"by": "Ana", "target": "Bo", "weapon": "Pistol", "die": 7, "seen": 3}
    evening.tap("attack", **late | answer(evening.tap("attack", status=409, **late), "Count it for round 1"))
    assert re.search('data-undo[^>]*title="[^"]*Ana[^"]* hits', evening.page("alerts").text)
    assert "Ana hits Bo" in words(evening.tap("undo", **shown(evening)))


def test_an_amendment_says_what_it_changed(evening, mistaken):
    for target, die in (("Thug", 9), ("Thug", 8)):
        version = evening.timeline.revision if die == 8 else 0
        evening.tap(
            "entries/4/amend", filled=1, by="Ana", target=target, weapon="Pistol", die=die, version=version
        )
    log = words(evening.page("log"))
    assert re.search("amended. Was: Ana hits Bo[^#]*Now: Ana hits Thug", log)
    assert re.search("amended. Was: Ana hits Thug[^#]*9[^#]*Now: Ana hits Thug[^#]*8", log)
