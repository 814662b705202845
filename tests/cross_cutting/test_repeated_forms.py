"""A form that is sent twice acts once. With other values, it is another form."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from characters.joining import applications
from characters.models import Campaign, DoorCode
from characters.xp import ledger
from tests.cross_cutting.access.helpers import FullCampaign
from tests.cross_cutting.access.routes import routes_for
from tests.resolution.support.club import Club
from tests.resolution.support.evening import hidden_value, words
from tests.resolution.support.stored_session import phone_of
from tests.simulation import pages
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory, MemberFactory


@pytest.fixture
def club(db):
    return Club()


def hidden_fields(response, action=None):
    """What a page's form sends by itself. With no action, it is the form that posts to the page."""
    forms = re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', response.text, re.DOTALL)
    wanted = f'action="{action}"' if action else None
    body = next(
        body for tag, body in forms if (wanted in tag if wanted else not re.search('action="[^"]', tag))
    )
    return dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', body))


def test_each_form_that_makes_something_makes_it_once(club, administrator):
    campaign, scene = club.campaign, club.plan("Raid")
    copy, ana = club.url("copy-scene", scene.pk), club.rows["Ana"].pk
    sheet = club.url("character", ana) + "?edit=notes"
    forms = [
        (club.url("scene"), None, club.scene_data("Parley"), campaign.scenes),
        (club.url("scene", scene.pk), copy, {}, campaign.scenes),
        (club.url("new-handout"), None, club.handout_data("Map", "Ana"), campaign.handouts),
        (club.url("gms"), None, {"role": "gm"}, campaign.invitations),
        (club.url("props"), None, {"name": "Scanner"}, campaign.props),
        (club.url("new-character"), None, {"name": "Di"}, campaign.characters),
        (
            reverse("new-campaign"),
            None,
            {"name": "Another", "rules": "babylon", "time_zone": "UTC"},
            Campaign.objects,
        ),
    ]
    client = signed_in(administrator)
    for address, action, values, rows in forms:
        before, sent = rows.count(), hidden_fields(client.get(address), action) | values
        client.post(action or address, sent)
        again = client.post(action or address, sent, follow=True)
        assert (rows.count(), "sent before" in words(again)) == (before + 1, True), address
    assert hidden_value(client.get(sheet), "key")


def test_a_form_that_was_sent_back_with_errors_is_not_a_repeat(club):
    for _twice in range(2):
        club.post("new-character", status=200, key="one-page", name="")


def test_an_award_with_other_values_is_another_award(club):
    ana, bo = club.rows["Ana"], club.rows["Bo"]
    before = ledger.balance(ana), ledger.balance(bo)
    for amount, given in ((2, [ana.pk]), (5, [ana.pk, bo.pk]), (2, [ana.pk])):
        club.post("award-many", key="one-page", amount=amount, reason="Crewing", characters=given)
    for amount in (10, 20, 20):
        club.post("award-by-hand", bo.pk, key="one-page", amount=amount, reason="Costume")
    assert (ledger.balance(ana) - before[0], ledger.balance(bo) - before[1]) == (7, 35)


@pytest.mark.parametrize("in_session", [True, False])
def test_a_message_with_other_words_is_another_message(club, in_session):
    if not in_session:
        club.end()
    for text in ("Run", "Hide", "Hide"):
        club.post("send-message", key="one-page", text=text, **club.to("Ana"))
    assert sorted(club.campaign.messages.values_list("text", flat=True)) == ["Hide", "Run"]


def test_a_second_applicant_on_one_page_is_not_taken_for_the_first(client, campaign):
    CharacterFactory(campaign=campaign)
    applications.set_open(campaign, True)
    link = reverse("apply", args=[campaign.join_token])
    key = hidden_value(client.get(link), "key")
    pages = {client.post(link, {"key": key, "player_name": n, "name": n}).url for n in ("Sam", "Kit", "Kit")}
    assert len(pages) == campaign.applications.count() == 2


@pytest.mark.parametrize(
    ("path", "first", "second"),
    [
        ("tell", {"who": ["Ana"], "text": "Run"}, {"who": ["Ana"], "text": "Hide"}),
        ("add-npcs", {"count": 1}, {"count": 2}),
    ],
)
def test_a_tap_with_other_values_is_refused(club, path, first, second):
    raider = {"original": club.rows["Raider"].pk}
    for _twice in range(2):
        club.tap(path, key="one-press", **first | raider)
    revision = club.timeline.revision
    assert "the page was out of date" in words(club.tap(path, key="one-press", status=409, **second | raider))
    assert club.timeline.revision == revision


def test_a_players_tap_or_a_draft_with_other_values_is_refused(club):
    call = club.url("phone-tap", club.session.number, "call")
    for where, status in (("Bar", 200), ("Bar", 200), ("Dock", 409)):
        sent = {"key": "one-press", "where": where, "as": club.figure("Ana").id}
        assert club.phones["Ana"].post(call, sent).status_code == status
    for amount, status in ((-1, 200), (-1, 200), (-2, 409)):
        sent = {"target": club.figure("Bo").id, "amount": amount}
        club.post("draft", club.session.number, "adjust", key="one-draft", status=status, **sent)
    assert club.figure("Bo").health == 3


def test_a_gm_does_not_reword_a_line_that_another_has_reworded_unseen(club):
    club.tap("tell", who=["Ana"], text="Run")
    message = club.campaign.messages.get()
    shown = hidden_fields(club.page("message", message.pk), club.url("reword-message", message.pk))
    for _twice in range(2):
        club.post("reword-message", message.pk, **shown, text="Hide")
    refused = club.post("reword-message", message.pk, status=409, **shown, text="Fight")
    assert "“Hide”" in words(refused)
    assert (club.campaign.messages.get().text, refused.context["form"]["text"].value()) == ("Hide", "Fight")
    club.post(
        "reword-message", message.pk, **hidden_fields(refused, refused.request["PATH_INFO"]), text="Fight"
    )
    assert club.campaign.messages.get().text == "Fight"


def test_start_starts_only_the_session_that_it_named(club):
    club.end()
    shown = hidden_fields(club.page("desk"), club.url("start-session"))
    club.start()
    club.end()
    reply = club.client.post(club.url("start-session"), shown, follow=True)
    assert (club.campaign.sessions.count(), "Session 3 has been played" in words(reply)) == (3, True)


@pytest.mark.parametrize(
    ("route", "action", "token", "button"),
    [
        ("wall-link", "revoke-wall", "wall_token", {}),
        ("applications", "set-join-link", "join_token", {"open": ""}),
    ],
)
def test_only_the_link_that_was_shown_is_replaced(club, route, action, token, button):
    shown, tokens = hidden_fields(club.page(route), club.url(action)), []
    for _twice in range(2):
        club.post(action, **shown, **button)
        tokens.append(Campaign.objects.values_list(token, flat=True).get())
    assert getattr(club.campaign, token) != tokens[0] == tokens[1]


def test_putting_a_scene_off_twice_puts_it_off_once(club):
    scene, times = club.plan("Raid"), set()
    for _twice in range(2):
        club.post("put-off-scene", scene.pk, status=200, later=1)
        times.add(club.campaign.scenes.get().put_off_until)
    assert len(times) == 1


def test_the_doors_check_in_sent_twice_keeps_its_first_code(club):
    door = signed_in(MemberFactory(campaign=club.campaign, role="door").user)
    sent = hidden_fields(door.get(club.url("door")), club.url("check-in")) | {"character": club.rows["Bo"].pk}
    door.post(club.url("check-in"), sent)
    first = DoorCode.objects.get().token
    door.post(club.url("check-in"), sent)
    assert DoorCode.objects.get().token == first


def test_an_action_on_a_list_in_set_up_acts_once(club):
    address = reverse("admin:characters_player_changelist", query={"campaign": club.campaign.public_id})
    player = club.campaign.players.filter(characters=club.rows["Bo"])
    key = hidden_value(club.client.get(address), "key")
    sent = {"key": key, "action": "replace_cards", "_selected_action": player.get().pk}
    tokens = [player.get().token]
    for _twice in range(2):
        club.client.post(address, sent)
        tokens.append(player.get().token)
    assert tokens[0] != tokens[1] == tokens[2]


def test_a_browser_refills_no_form_that_names_the_version_it_showed(campaign, gm):
    """After Back it would put the old values beside the new version, and a save would undo another's edit."""
    club, versions = FullCampaign(campaign, gm, "Name"), "[name=seen], [name=last_seen], [name$=version]"
    club.rows["message"] = campaign.messages.create(text="Run", sent_at=timezone.now())
    found = {}
    for client, audience in ((signed_in(gm), "its GMs"), (phone_of(club.rows["player"]), "its players")):
        for name, parameters in routes_for(audience):
            page = client.get(club.address(name, parameters) + "?edit=notes" * (name == "character"))
            if page.status_code == 200 and not page.streaming and b"<form" in page.content:
                forms = [
                    form for form in pages.parse(page.text).cssselect("form") if form.cssselect(versions)
                ]
                found |= {(name, form.get("id")): form.get("autocomplete") for form in forms}
    assert len(found) > 20
    assert [form for form, autocomplete in found.items() if autocomplete != "off"] == []


def test_a_player_is_erased_once(club):
    player = club.campaign.players.filter(characters=club.rows["Bo"])
    sent, tokens = hidden_fields(club.page("erase-player", player.get().pk)), [player.get().token]
    for _twice in range(2):
        club.client.post(club.url("erase-player", player.get().pk), sent)
        tokens.append(player.get().token)
    assert tokens[0] != tokens[1] == tokens[2]
