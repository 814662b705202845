import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Member
from characters.sheets.portraits import images
from resolution import clock
from resolution.play.cast.rules import Join
from tests.resolution.support.club import Club
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import MemberFactory

NOTES = ("Notesecret", "Detailsecret", "Allergysecret")
SECRETS = ("Boss", "Cursesecret", "Causesecret", "Logsecret", "Bombsecret", "Scenesecret", *NOTES)


@pytest.fixture
def club(db):
    """Bo is hurt and under a hidden curse, as is the medic Ana. The hidden Boss is hurt, and treats Cy."""
    club = Club()
    detail, allergy = (
        club.campaign.details.create(name="Past"),
        club.campaign.details.create(name="Food", about="player", seen_by="gms"),
    )
    club.campaign.characters.update(gm_notes=NOTES[0], details={detail.key: NOTES[1]})
    club.campaign.players.update(details={allergy.key: NOTES[2]})
    club.campaign.characters.filter(name="Boss").update(
        player=club.campaign.players.get(characters__name="Bo")
    )
    images.store(club.rows["Boss"], b"picture")
    club.plan("Scenesecret", time="00:00")
    club.tap("bring-in", cast=club.rows["Boss"].pk, hidden="on")
    club.tap("hazard", victims=["Bo", "Cy", "Boss"], amount=2, cause="Causesecret")
    for name in ("Ana", "Bo"):
        club.tap("condition", target=name, name="Cursesecret", modifier=-1, filled=1)
    club.tap("admit", by="Boss", target="Cy")
    club.tap("note", text="Logsecret", target="Bo")
    club.tap("countdown", name="Bombsecret", seconds="1")
    return club


def join(club, role):
    return signed_in(MemberFactory(campaign=club.campaign, role=role).user)


def crew_tap(club, client, action, status=200, **fields):
    address = club.url("crew-panel", club.session.number) + f"{action}/"
    reply = client.post(address, {"key": uuid4().hex, **club._ids(fields)})
    assert reply.status_code == status, words(reply)
    return reply.text


def crawl(client, *addresses):
    """Every page and panel that links and buttons lead to. None of them may be shut."""
    waiting, pages = list(addresses), {}
    while waiting:
        if (address := waiting.pop()) in pages or len(pages) > 400:
            continue
        reply = client.get(address, follow=True)
        assert reply.status_code in (200, 422), address
        pages[address] = reply.text if "html" in reply["Content-Type"] else ""
        found = re.findall(r'(?:href|hx-get)="(/(?:c|admin)/[^"#]*)"', pages[address])
        waiting += [
            each.replace("&amp;", "&") for each in found if "panel/" not in address or "?" not in each
        ]
    return "\n".join(pages.values())


def leaks(text, secrets=SECRETS):
    return [secret for secret in secrets if secret in text]


def test_a_gm_reads_all_that_the_crew_must_not(club):
    start = (club.url("desk"), club.url("desk") + f"?who={club.rows['Bo'].pk}", club.url("log"))
    assert leaks(" ".join(club.client.get(each).text for each in start)) == list(SECRETS)


def test_a_medic_sees_nothing_secret(club):
    medic, ids = join(club, "medic"), club._ids({"by": "Ana", "target": "Bo"})
    forms = [
        club.url("crew-action", 2, action) + "?by={by}&target={target}".format(**ids)
        for action in ("first-aid", "admit", "treat")
    ]
    read = crawl(medic, club.url("desk"), club.url("alerts"), *forms)
    assert "Wounded and waiting" in read
    read += medic.get(club.url("medlab"), headers={"HX-Request": "true"}).text
    read += crew_tap(club, medic, "first-aid", by="Ana", target="Bo", die=9)
    assert "Ana gives Bo first aid. Bo: Health 2 → 3." in read
    read += crew_tap(club, medic, "first-aid", 409, by="Ana", target="Bo", die=9, overrule="first_aid_used")
    revision = club.timeline.revision
    for action, fields in (
        ("admit", {"by": "Ana", "target": "Boss"}),
        ("admit", {"by": "Boss", "target": "Bo"}),
        ("admit", {"by": "Ana", "target": "Cy"}),
        ("abandon", {"target": "Cy"}),
        ("treat", {"target": "Cy", "die": 9}),
    ):
        read += crew_tap(club, medic, action, 409, **fields)
    crew_tap(club, medic, "death", 404, target="Bo")
    assert (leaks(read), "Overrule" in read, club.timeline.revision) == ([], False, revision)


def test_a_medic_treats_once_and_undoes_only_their_own(club, monkeypatch):
    medic = join(club, "medic")
    crew_tap(club, medic, "admit", by="Ana", target="Bo", secret="on")
    assert not club.state.treatments[club.figure("Bo").id].secret
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=11))
    for _ in range(2):
        assert "healing 2" in crew_tap(club, medic, "treat", target="Bo", die=9, key="the-same-key")
    treated = club.timeline.revision
    for entry in range(1, treated - 1):
        assert leaks(crew_tap(club, medic, "undo", 409, entry=entry)) == []
    crew_tap(club, medic, "undo", entry=treated)
    assert (list(club.timeline.corrections.struck_by), club.figure("Bo").health) == ([treated], 2)


@pytest.mark.parametrize("role", ["medic", "door"])
def test_a_gm_who_becomes_crew_can_neither_read_nor_undo_what_they_entered(club, role):
    club.campaign.members.filter(user=club.timeline.entries[-1].author.user).update(role=role)
    assert leaks(club.client.get(club.url("desk"), follow=True).text) == []
    for entry in range(3, club.timeline.revision + 1):
        assert leaks(crew_tap(club, club.client, "undo", 409, entry=entry)) == []
        assert club.client.get(club.url("crew-result", 1), {"entry": entry}).status_code != 200


def test_the_door_sees_nothing_secret(club):
    club.tap("death", target="Cy", cause="Causesecret", secret="on")
    door, boss, cy = join(club, "door"), club.rows["Boss"].pk, club.rows["Cy"].pk
    pack = club.url("print-pack") + "?parts=cards&parts=rules"
    read = crawl(door, club.url("desk"), club.url("alerts"), club.url("door-code", cy), pack)
    read += door.get(club.url("door"), headers={"HX-Request": "true"}).text
    assert (leaks(read), "Who has arrived?" in read) == ([], True)
    assert not re.search(r">(\n *)?Dead\s*<", read)
    assert door.get(club.url("print-pack"), {"parts": "roster"}).status_code == 422
    for route in ("door-code", "portrait-picture"):
        assert door.get(club.url(route, boss)).status_code == 404


def test_the_door_checks_in_and_undoes_it(club):
    club.tap("leave", target="Ana")
    door = join(club, "door")
    door.post(club.url("check-in"), {"character": club.rows["Ana"].pk})
    assert isinstance(club.timeline.entries[-1].command, Join)
    crew_tap(club, door, "undo", entry=club.timeline.revision)
    assert not club.figure("Ana").present


@pytest.mark.parametrize("running", [True, False])
def test_a_marshal_runs_play_and_reads_no_notes_or_details(club, running):
    marshal, pack = join(club, "marshal"), club.url("print-pack") + "?parts=cards&parts=roster"
    club.tap("adjust", target="Bo", amount=-1, client=marshal)
    if not running:
        club.end()
    panel = club.url("panel", 2) + f"?who={club.rows['Bo'].pk}"
    read = crawl(marshal, club.url("desk"), pack, *[panel] * running)
    assert (leaks(read, NOTES), "Causesecret" in read) == ([], True)
    assert "Raider" not in marshal.get(club.url("elsewhere"), {"q": NOTES[1]}).text


@pytest.mark.parametrize("role", ["gm", "marshal", "door"])
def test_everyones_cards_have_the_details_marked_for_the_card(club, role):
    club.campaign.details.filter(about="player").update(seen_by="card")
    assert leaks(join(club, role).get(club.url("print-pack"), {"parts": "cards"}).text, NOTES) == [NOTES[2]]


@pytest.mark.parametrize(("role", "lands"), [("door", "door"), ("medic", "medlab"), ("gm", "desk")])
def test_an_invitation_carries_its_role(club, role, lands):
    club.post("gms", role=role)
    address = reverse("join", args=[club.campaign.invitations.get().token])
    password = "a long enough phrase"
    account = {"username": "sam", "password": password, "password1": password, "password2": password}
    assert Client().post(address, account, follow=True).request["PATH_INFO"] == club.url(lands)
    assert Member.objects.get(user__username="sam").role == role


def test_gms_see_who_is_out_of_contact(club, monkeypatch):
    def report(client):
        return words(client.post(club.url("presence")))

    assert (report(club.colleague), report(club.client)) == ("", "")
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=1))
    assert re.fullmatch(r"Out of contact \w+ since \d\d:\d\d", report(club.client))
    assert (report(club.colleague), report(club.client)) == ("", "")


def test_pages_of_play_are_compressed_and_those_with_a_way_in_are_not(club):
    def is_compressed(route, *arguments):
        return "Content-Encoding" in club.client.get(
            club.url(route, *arguments), headers={"Accept-Encoding": "gzip"}
        )

    assert (is_compressed("desk"), is_compressed("log")) == (True, True)
    assert not any(map(is_compressed, ("gms", "pairings", "wall-link", "applications")))
    assert not is_compressed("door-code", club.rows["Ana"].pk)
