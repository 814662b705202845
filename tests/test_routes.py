"""Every route, tried by those who have no business there. A new route fails until it is classified here."""

import re

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone

from characters import audiences, members, models, portraits
from resolution.models import HandoutPicture
from resolution.rules import commands as c
from tests import factories
from tests.conftest import signed_in
from tests.resolution.live_table import LiveTable, key, phone_of, who

ADMIN_PAGES = " ".join(
    f"admin:characters_{model}_{page}"
    for model in (
        "campaign",
        "skill",
        "weapon",
        "armour",
        "merit",
        "character",
        "player",
        "detail",
        "faction",
        "item",
        "pool",
        "savedcondition",
    )
    for page in ("changelist", "add", "history", "delete", "change")
)
FOR = {
    "anyone": "health sign-in sign-out admin:login code api:openapi-json api:api-root no-such-route "
    "first-step certificate",
    "any GM": "home campaigns change-password admin:index admin:jsi18n",
    "the administrator": "backups fresh-backup kept-backup new-campaign",
    "whoever has the link": "first-run first-run-restore join pair player-link wall wall-stream reached "
    "apply application",
    "its props": "api:characters api:character api:catalogue api:entries api:action",
    "its players": "phone phone-stream phone-tap phone-xp phone-withdraw phone-portrait phone-picture "
    "other-phone phone-item phone-messages phone-message phone-open phone-handout-picture phone-tag "
    "phone-result phone-log",
    "its GMs": f"""
        props revoke-prop gms change-role remove-gm revoke-invitation pairings end-pairing
        set-up stock-samples tick-step rules-file draft-rules
        new-character next-character draft-totals revoke-player erase-player
        builder buy refund award-by-hand creation copy-npc retire death-between-sessions
        purchase-requests approve-request decline-request import import-progress import-template export
        desk alerts desk-stream fights fight medlab log rules start-session end-session reopen-session
        session-log panel action amend strike spend-merit rejudge undo results elsewhere presence draft
        crew-panel crew-action crew-result crew-undo
        lost-phone lost-player undo-revocation mark-printed
        door door-code check-in print print-pack from-paper enter-from-paper wall-link revoke-wall
        sessions character-history recap players-recap export-log award-session reach choose-address
        portrait portrait-picture award-many export-links undo-import holders item-history pool-history
        applications set-join-link approve-application decline-application
        tonight scene try-scene put-off-scene copy-scene delete-scene forecast publish-recap
        handouts new-handout handout edit-handout send-handout delete-handout handout-picture print-handout
        print-tag print-tags switch-tag messages send-message message reword-message take-back give-back
        delete-message print-message mark-read
        {ADMIN_PAGES}
    """,
}
AUDIENCE = {name: audience for audience, names in FOR.items() for name in names.split()}
AUDIENCE["admin:characters_campaign_changelist"] = "any GM"
# Which of the crew may open each of a GM's routes: Marshal, medIc, Door.
CREW = {
    "MID": "desk desk-stream alerts presence rules pairings end-pairing",
    "MD": "door check-in door-code print print-pack portrait-picture "
    "lost-phone lost-player revoke-player undo-revocation",
    "MI": "medlab",
    "ID": "crew-undo",
    "I": "crew-panel crew-action crew-result",
    "M": """
        panel action draft amend strike spend-merit rejudge undo results elsewhere fights fight forecast
        start-session end-session reopen-session log session-log sessions recap players-recap export-log
        holders item-history pool-history from-paper enter-from-paper wall-link revoke-wall reach
        choose-address tonight scene try-scene put-off-scene copy-scene delete-scene publish-recap
        handouts new-handout handout edit-handout send-handout delete-handout handout-picture print-handout
        print-tag print-tags switch-tag messages send-message message reword-message take-back give-back
        delete-message print-message mark-read mark-printed
    """,
    "": f"""
        props revoke-prop change-role
        gms remove-gm revoke-invitation set-up stock-samples tick-step rules-file draft-rules new-character
        next-character draft-totals erase-player builder buy refund award-by-hand creation
        copy-npc retire death-between-sessions purchase-requests approve-request decline-request import
        import-progress import-template export character-history award-session portrait award-many
        export-links undo-import applications set-join-link approve-application decline-application
        {ADMIN_PAGES}
    """,
}
OPEN_TO = {name: roles for roles, names in CREW.items() for name in names.split()}
ROLES = {"marshal": "M", "medic": "I", "door": "D"}
PRIVATE = "Zyxwv"
ROW_IDS = {
    "character_id",
    "player_id",
    "purchase_id",
    "member_id",
    "invitation_id",
    "pairing_id",
    "application_id",
    "item_id",
    "pool_id",
    "scene_id",
    "handout_id",
    "message_id",
    "reply_id",
    "prop_id",
}
# Even a campaign's own GM is forbidden these: its rows are in use, and campaigns are made elsewhere.
FORBIDDEN = re.compile(r"admin:characters_(campaign_add|[a-z]+_delete)")
SIGN_IN = ("/sign-in/", "/admin/login/")


def walk(patterns, namespace="", parameters=()):
    for each in patterns:
        within = (*parameters, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from walk(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, within)
        else:
            yield f"{namespace}{each.name}", within


ROUTES = sorted(set(walk(get_resolver().url_patterns)))


def routes(*audiences):
    return [(name, parameters) for name, parameters in ROUTES if AUDIENCE.get(name) in audiences]


def everything():
    ours = [model for model in apps.get_models(True) if model._meta.app_label not in ("sessions", "axes")]
    # Signing out is recorded as a withdrawal.
    ours.remove(models.Withdrawal)
    return {model: list(model.objects.order_by("pk").values_list()) for model in ours}


class Club(LiveTable):
    """A campaign in mid-fight, with one row of everything that an address can name."""

    def __init__(self, campaign, gm, name):
        made = {"campaign": campaign, "name": name}
        self.rows = rows = {
            kind: getattr(factories, f"{kind.title()}Factory")(**made)
            for kind in ("skill", "weapon", "armour", "merit", "player")
        }
        rows["character"] = factories.CharacterFactory(
            **made, player=rows["player"], weapons=[rows["weapon"]]
        )
        rows |= {
            "campaign": campaign,
            "npc": factories.CharacterFactory(campaign=campaign, name=f"{name} too", kind="npc"),
            "member": factories.MemberFactory(campaign=campaign),
            "invitation": campaign.invitations.create(made_by=gm, label=name),
            "detail": campaign.details.create(name=name),
            "faction": campaign.factions.create(name=name),
            "item": campaign.items.create(name=name),
            "pool": campaign.pools.create(name=name),
            "savedcondition": campaign.conditions.create(name=name),
            "application": campaign.applications.create(token=name, answers={"name": name}),
            "prop": campaign.props.create(name=name, token_hash=name, made_by=gm),
            "pairing": campaign.pairings.create(user=gm),
            "purchase": rows["character"].purchases.create(state="requested", skill=rows["skill"], level=1),
        }
        rows["faction"].characters.add(rows["npc"])
        rows["character"].held_items.create(item=rows["item"], count=1)
        rows["scene"] = campaign.scenes.create(title=name)
        rows["handout"] = campaign.handouts.create(title=name, text=name, tag_code="TAG", tag_is_on=True)
        HandoutPicture.objects.create(handout=rows["handout"], jpeg=b"picture")
        rows["message"] = campaign.messages.create(handout=rows["handout"], sent_at=timezone.now())
        rows["delivery"] = rows["message"].deliveries.create(
            character=rows["character"], opened_at=timezone.now()
        )
        rows["reply"] = rows["delivery"].replies.create(
            player=rows["player"], text=name, sent_at=timezone.now()
        )
        portraits.store(rows["character"], b"picture")
        super().__init__(campaign, gm)
        self.fight = self.do(c.StartFight(fighters=(who(rows["character"]),)))

    def address(self, name, parameters, **instead):
        values = {f"{kind}_id": row.pk for kind, row in self.rows.items()} | {
            "campaign_id": self.campaign.public_id,
            "action": {"phone-tap": "call", "crew-action": "admit"}.get(name, "note"),
            "number": 1,
            "import_id": 1,
            "phone_id": 1,
            "revocation_id": 1,
            "entry": self.fight,
            "fight_id": self.fight,
            "token": "not-the-token",
            "name": "a-backup",
            "id": self.rows["character"].pk,
        }
        if model := re.match(r"admin:characters_([a-z]+)_", name):
            values["object_id"] = self.rows[model[1]].pk
        url = reverse(name, kwargs={each: (values | instead)[each] for each in parameters})
        return f"{url}?campaign={self.campaign.public_id}" if model else url


@pytest.fixture
def club(campaign, gm):
    models.Campaign.objects.filter(pk=campaign.pk).update(name=PRIVATE)
    return Club(campaign, gm, PRIVATE)


@pytest.fixture
def rivals(other_campaign, outsider):
    return Club(other_campaign, outsider, "Rival")


def knock(client, url):
    return [client.get(url), client.post(url, {"key": key(), "text": "Hello", "post": "yes"})]


def assert_shut_out(client, urls):
    before = everything()
    for url in urls:
        for reply in knock(client, url):
            to_sign_in = reply.status_code == 302 and reply.url.startswith(SIGN_IN)
            assert to_sign_in or reply.status_code in (403, 404, 405), (url, reply)
            assert PRIVATE not in reply.text, url
    assert everything() == before


def test_every_route_is_classified():
    assert {name for name, _ in ROUTES} == set(AUDIENCE)
    assert set(OPEN_TO) == set(FOR["its GMs"].split())


def test_every_view_declares_its_audience():
    assert [
        route.name
        for route in audiences.routes(get_resolver().url_patterns)
        if not audiences.of(route.callback)
    ] == []


def test_a_view_that_declares_nothing_does_not_run(administrator, monkeypatch):
    client = signed_in(administrator)
    assert client.get(reverse("campaigns")).status_code == 200
    monkeypatch.delattr(resolve(reverse("campaigns")).func, "audience")
    assert client.get(reverse("campaigns")).status_code == 403


@pytest.mark.parametrize("audience", ["its GMs", "its players"])
def test_the_addresses_tried_are_real(club, gm, audience):
    """Or being turned away from them would prove nothing."""
    client = signed_in(gm) if audience == "its GMs" else phone_of(club.rows["player"])
    for name, parameters in routes(audience):
        url = club.address(name, parameters)
        with transaction.atomic():
            reply = client.get(url)
            if reply.status_code == 405:
                reply = client.post(url, {"key": key()})
            transaction.set_rollback(True)
        answered = (200, 204, 302, 400, 409, 422, *([403] if FORBIDDEN.fullmatch(name) else []))
        assert reply.status_code in answered, (url, reply)
        assert not reply.get("Location", "").startswith(SIGN_IN), url


@pytest.mark.parametrize("role", ROLES)
def test_the_crew_open_their_own_routes_and_no_other(club, role):
    client = signed_in(factories.MemberFactory(campaign=club.campaign, role=role).user)
    theirs = [route for route in routes("its GMs") if ROLES[role] in OPEN_TO[route[0]]]
    shut = [route for route in routes("its GMs", "the administrator", "its players") if route not in theirs]
    assert_shut_out(client, [club.address(*route) for route in shut])
    for name, parameters in theirs:
        with transaction.atomic():
            replies = knock(client, club.address(name, parameters))
            transaction.set_rollback(True)
        assert 403 not in [reply.status_code for reply in replies], name


def test_the_api_takes_a_token_and_no_cookie(club, gm):
    clients = (Client(), signed_in(gm), phone_of(club.rows["player"]))
    before = everything()
    for client in clients:
        for route in routes("its props"):
            assert sorted(reply.status_code for reply in knock(client, club.address(*route))) == [401, 405]
    assert everything() == before


def test_a_token_opens_no_page(club):
    client = Client(headers={"Authorization": f"Bearer {club.rows['prop'].issue()}"})
    shut = routes("any GM", "the administrator", "its players", "its GMs")
    assert_shut_out(client, [club.address(*route) for route in shut])


@pytest.mark.parametrize("role", ["gm", *ROLES])
def test_a_removed_member_gets_nowhere(club, role):
    member = factories.MemberFactory(campaign=club.campaign, role=role)
    client = signed_in(member.user)
    client.get(reverse("player-link", args=[club.rows["player"].token]), follow=True)
    members.remove(member)
    shut = routes("the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(client, [club.address(*route) for route in shut])


def test_a_stranger_gets_nowhere(club):
    shut = routes("any GM", "the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(Client(), [club.address(*route) for route in shut])


def test_a_player_gets_nowhere_but_their_phone(club):
    shut = routes("any GM", "the administrator", "whoever has the link", "its GMs")
    assert_shut_out(phone_of(club.rows["player"]), [club.address(*route) for route in shut])


def test_a_player_gets_no_other_players_pages(club, rivals):
    pages = routes("its players")
    assert_shut_out(phone_of(rivals.rows["player"]), [club.address(*route) for route in pages])
    neighbour = phone_of(factories.PlayerFactory(campaign=club.campaign))
    club.edit(club.campaign, name="Shared")
    theirs = [route for route in pages if {"character_id", "delivery_id"} & {*route[1]}]
    assert_shut_out(neighbour, [club.address(*route) for route in theirs])


def test_another_campaigns_gm_gets_nowhere(club, outsider):
    shut = routes("the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(signed_in(outsider), [club.address(*route) for route in shut])


def test_nor_by_naming_its_rows_under_their_own_campaign(club, rivals, outsider):
    """Some of these say that the row has gone, as they would of their own, and lead back to their list."""
    client, before = signed_in(outsider), everything()
    urls = [
        rivals.address(name, parameters, **{row_id: club.rows[row_id.removesuffix("_id")].pk})
        for name, parameters in routes("its GMs")
        for row_id in ROW_IDS.intersection(parameters)
    ]
    assert len(urls) > 15
    for url in urls:
        for reply in (client.get(url), client.post(url, {"key": key(), "price": 0}, follow=True)):
            assert reply.status_code in (404, 405) or reply.redirect_chain, (url, reply)
            assert PRIVATE not in reply.text, url
    assert everything() == before


def test_the_pages_that_are_open_to_them_show_nothing_of_it(club, rivals, outsider):
    for name, parameters in routes("anyone", "any GM"):
        client = signed_in(outsider)
        before = everything()
        assert not [reply for reply in knock(client, club.address(name, parameters)) if PRIVATE in reply.text]
        assert everything() == before


@pytest.mark.parametrize(
    ("action", "form"),
    [
        ("attack", "by=character target=npc weapon=weapon"),
        ("test", "by=character skill=skill"),
        ("hazard", "victims=character"),
        ("ask", "who=character skill=skill"),
        ("start-fight", "fighters=npc"),
        ("give", "by=character target=npc weapon=weapon"),
        ("note", "target=character"),
        ("bring-in", "cast=npc"),
        ("add-npcs", "original=npc"),
        ("improvise", "weapon=weapon"),
        ("tell", "who=character"),
        ("start-scene", "scene=scene"),
    ],
)
def test_plays_forms_take_no_other_campaigns_ids(club, rivals, outsider, action, form):
    if action == "bring-in":
        rivals.do(c.Leave(target=who(rivals.rows["npc"])))
    client, url = signed_in(outsider), reverse("action", args=[rivals.campaign.public_id, 1, action])
    kinds = dict(pair.split("=") for pair in form.split())
    own = {field: rivals.rows[kind].pk for field, kind in kinds.items()}
    own |= dict.fromkeys(["die", "amount", "against", "count", "health", "level", "text", "name"], 5)
    before = everything()
    for field, kind in kinds.items():
        reply = client.post(url, {**own, field: club.rows[kind].pk, "key": key()})
        assert reply.status_code in (409, 422), field
        assert PRIVATE not in reply.text
    assert everything() == before
    assert client.post(url, {**own, "key": key()}).status_code == 200


def test_nor_do_corrections_and_the_door(club, rivals, outsider):
    client, foreign = signed_in(outsider), club.rows["character"].pk
    before = everything()
    for name, parameters, data in (
        ("amend", ("campaign_id", "number", "entry"), {"fighters": foreign}),
        ("check-in", ("campaign_id",), {"character": foreign}),
    ):
        reply = client.post(rivals.address(name, parameters), {**data, "key": key()}, follow=True)
        assert PRIVATE not in reply.text
    assert everything() == before


def test_a_forms_address_that_is_opened_as_a_page_says_what_to_do(club, gm):
    reply = signed_in(gm).get(reverse("stock-samples", args=[club.campaign.public_id]))
    assert (reply.status_code, reply["Allow"], "Nothing was changed." in reply.text) == (405, "POST", True)
