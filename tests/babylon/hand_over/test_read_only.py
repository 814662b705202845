"""Nothing writes to a campaign that has been handed over, and every page says so."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import Client

from babylon import cli
from babylon.hand_over import moves
from characters import models
from characters.accounts.audiences import view_at
from characters.models.campaign import ReadOnlyError
from resolution.journal import journal
from resolution.story.notes.rules import Note
from tests.babylon.cli.helpers import in_process
from tests.babylon.hand_over.computers import rows_of
from tests.cross_cutting.access.routes import routes_for
from tests.resolution.support.stored_session import key, phone_of
from tests.simulation.pages import parse
from tests.support import factories
from tests.support.clients import signed_in
from tests.support.unlocked_writes import WRITE, carried_tables

BANNER = "Read-only: gm took this campaign to the hall on"
ANY_FORM = {
    "text": "Hello",
    "post": "yes",
    "username": "new",
    "password1": "x7 tulip 91",
    "password2": "x7 tulip 91",
}
# These change nothing that a hand-over carries, or else they are its own steps.
POSTS_THAT_WORK = {
    *("presence", "pairings", "end-pairing", "draft-rules", "choose-address", "other-phone", "phone-open"),
    *("forget-application", "leave", "take-over", "take-campaign-back", "delete-copy", "crew-code"),
}


@pytest.fixture
def away(computers, club, gm):
    models.Campaign.objects.filter(pk=club.campaign.pk).update(join_token="join")
    club.rows["delivery"].message.deliveries.update(opened_at=None)
    moves.hand_over(club.campaign, gm)
    return club


def addresses(club):
    """Every route that leads into the campaign."""
    rows, campaign = club.rows, club.campaign
    tokens = {"apply": "join", "join": rows["invitation"].token, "player-link": rows["player"].token}
    for name, parameters in routes_for("its GMs", "its players", "its props", "the administrator"):
        url = club.address(name, parameters)
        if campaign.public_id in url or name.startswith("api:"):
            yield name, url
    for name, parameters in routes_for("whoever has the link"):
        token = rows["application"].token if "application" in name else tokens.get(name)
        if token := campaign.wall_token if name.startswith("wall") else token:
            yield name, club.address(name, parameters, token=token)


@pytest.fixture
def everyone(club, administrator):
    """One browser that is the administrator's, a player's and a prop's."""
    client = phone_of(club.rows["player"])
    client.force_login(administrator, backend="django.contrib.auth.backends.ModelBackend")
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {club.rows['prop'].issue()}"
    return client


@contextmanager
def written_tables():
    written = set()

    def note(execute, sql, *rest):
        written.update(found[1] for found in [WRITE.match(sql)] if found)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield written


def test_no_view_writes_and_each_post_is_refused_in_words(everyone, away):
    worked = set()
    for name, url in addresses(away):
        with transaction.atomic():
            with written_tables() as written:
                everyone.get(url)
                reply = (Client() if name == "join" else everyone).post(url, ANY_FORM | {"key": key()})
            assert not written & carried_tables(), name
            transaction.set_rollback(True)
        if BANNER not in reply.text or reply.status_code != (409 if name.startswith("api:") else 423):
            worked |= {name} if reply.status_code != 405 else set()
    assert worked == POSTS_THAT_WORK


@pytest.mark.slow
def test_every_page_can_be_read_and_says_who_has_it(everyone, away):
    pages = 0
    for name, url in addresses(away):
        reply = everyone.get(url)
        assert reply.status_code != 423, name
        is_download = reply.has_header("Content-Disposition")
        if reply.status_code == 200 and not is_download and b"<body" in reply.content and name != "join":
            assert reply.text.count(BANNER) == 1, name
            pages += 1
            for form in parse(reply.text).cssselect("form[method=post][action]"):
                works = hasattr(view_at(form.get("action").partition("?")[0]), "works_when_read_only")
                assert not works or form.xpath("ancestor-or-self::*[@data-works-when-read-only]"), name
    assert pages > 80


@pytest.mark.parametrize("route", ["desk", "alerts", "phone", "phone-messages", "wall"])
def test_a_page_that_was_open_gets_the_banner_as_it_refetches(everyone, away, route):
    assert everyone.get(dict(addresses(away))[route], headers={"HX-Request": "true"}).text.count(BANNER) == 1


def test_a_write_that_began_before_the_hand_over_is_refused_under_its_lock(club, gm, computers):
    stale = models.Campaign.objects.select_related("trip").get(pk=club.campaign.pk)
    moves.hand_over(models.Campaign.objects.get(pk=club.campaign.pk), gm)
    with pytest.raises(ReadOnlyError):
        stale.lock()
    with pytest.raises(ReadOnlyError):
        journal.record(club.session, Note(text="Late"), gm, key())


def test_another_campaign_carries_on(away, rivals, outsider):
    reply = signed_in(outsider).post(
        rivals.address("new-character", ["campaign_id"]), {"name": "New"}, follow=True
    )
    assert rivals.campaign.characters.filter(name="New").exists()
    assert "Read-only" not in reply.text


def test_a_player_can_join_and_read_a_message_that_they_had_not_opened(away):
    phone, parameters = phone_of(away.rows["player"]), ["campaign_id", "delivery_id"]
    assert 'id="text"' in phone.post(away.address("phone-open", parameters), follow=True).text
    assert phone.get(away.address("phone-handout-picture", parameters)).status_code == 200


def test_a_card_prints_with_no_code_if_it_has_no_link_yet(away, gm):
    factories.CharacterFactory(campaign=away.campaign)
    before = rows_of(away.campaign)
    reply = signed_in(gm).get(away.address("print-pack", ["campaign_id"]), {"parts": "cards"})
    assert sorted(bool(card.player_pass) for card in reply.context["cards"]) == [False, True]
    assert rows_of(away.campaign) == before


def test_every_command_that_writes_to_a_campaign_exits_with_1(away, tmp_path, monkeypatch):
    monkeypatch.setattr(cli.data, "open_data", lambda *arguments, **options: None)
    (roster := tmp_path / "roster.csv").write_text("Name\nAda\n")
    writing = {"import": [roster], "undo-import": []}
    reading, of_the_installation = {"export"}, {"demo", "serve", "backup", "restore", "reset-password"}
    commands = set(cli.parser()._subparsers._group_actions[0].choices)
    assert commands == {*writing, *reading, *of_the_installation, "hand-over", "take-over"}
    before, campaign = rows_of(away.campaign), ["--campaign", away.campaign.public_id]
    for command, arguments in writing.items():
        result = in_process(command, *arguments, *campaign)
        assert (result.returncode, result.stderr[: len(BANNER)]) == (1, BANNER)
    assert in_process("export", *campaign).returncode == 0
    assert in_process("import", roster, "--dry-run", *campaign).returncode == 0
    assert rows_of(away.campaign) == before


def test_a_player_is_not_offered_a_downtime_to_write(away):
    page = phone_of(away.rows["player"]).get(
        away.address("phone-downtime", ["campaign_id", "period_id", "character_id"])
    )
    assert ("until the campaign is back" in page.text, "<textarea" in page.text) == (True, False)
