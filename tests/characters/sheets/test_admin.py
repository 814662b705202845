import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from characters.common.refusals import RefusedError
from characters.sheets import history
from characters.xp import purchases
from resolution.play.death.rules import NarrativeDeath
from tests.characters.helpers import (
    admin_list_url,
    admin_url,
    character_url,
    inline_rows,
    submit,
    unsaved_purchase,
    untouched_values,
)
from tests.characters.spreadsheets.helpers import exported, sheets
from tests.resolution.support.stored_session import StoredSession
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory


def text(response):
    return " ".join(strip_tags(response.text.replace("</td>", " ")).split())


def errors(response):
    return response.context["adminform"].form.errors


def test_a_character_is_made_on_one_page(gm_client, campaign, priya):
    submit(
        gm_client,
        admin_list_url("character", campaign, "add"),
        name="Holt",
        player_name="Alex",
        armour=campaign.armour.get(name="Flak vest").pk,
        weapons=[campaign.weapons.get(name="Pistol").pk],
        **{f"level_{campaign.skills.get(name='Ranged').pk}": 3, f"level_{priya.levels.get().skill_id}": 0},
        **inline_rows(
            "held_merits", *({"merit": campaign.merits.get(name=n).pk} for n in ("Tough", "Nimble"))
        ),
    )
    holt = campaign.characters.get(name="Holt")
    assert (holt.number, holt.player.name, holt.weapons.get().name) == (2, "Alex", "Pistol")
    assert list(holt.levels.values_list("skill__name", "level")) == [("Ranged", 3)]
    page = text(gm_client.get(admin_url(holt)))
    assert "Defence 8 = 6 + Flak vest 1 + Nimble 1 Maximum Health 5 = 4 + Tough 1" in page
    assert history.changes(holt)[0].by.username == "gm"


def test_totals_follow_a_form_that_is_not_saved(gm_client, campaign, priya):
    tough, nimble = (campaign.merits.get(name=name).pk for name in ("Tough", "Nimble"))
    draft = {
        "health": 6,
        "armour": "x",
        **inline_rows("held_merits", {"merit": tough}, {"merit": nimble, "DELETE": 1}),
    }
    response = gm_client.post(reverse("draft-totals", args=[campaign.public_id]), draft)
    assert text(response) == "Defence 6 Maximum Health 7 = 6 + Tough 1"


def test_a_known_name_is_the_same_player(gm_client, campaign, priya):
    submit(
        gm_client, admin_list_url("character", campaign, "add"), name="Understudy", player_name="robin VALE"
    )
    assert priya.player.characters.count() == 2


def test_names_and_badges_are_unique(gm_client, campaign, priya):
    CharacterFactory(campaign=campaign, name="Zoë")
    assert "name" in errors(submit(gm_client, admin_url(priya), name="ZOË"))
    assert "Another character has that badge number." in text(submit(gm_client, admin_url(priya), number=2))


def test_death_is_no_checkbox(gm_client, campaign, priya):
    assert submit(gm_client, admin_url(priya), dead="on").status_code == 302
    assert not campaign.characters.get().dead


def test_a_stale_page_does_not_silently_undo_a_purchase(gm_client, priya, colleague):
    opened = untouched_values(gm_client.get(admin_url(priya))) | {"faction": "Typed"}
    purchases.buy(unsaved_purchase(priya, "Piloting", level=3), 6, colleague)
    refused = gm_client.post(admin_url(priya), opened)
    assert "Piloting 2 became Piloting 3." in text(refused)
    assert priya.levels.get().level == 3
    assert gm_client.post(admin_url(priya), untouched_values(refused)).status_code == 302
    assert (priya.campaign.characters.get().faction.name, priya.levels.get().level) == ("Typed", 3)


def test_a_stale_page_undoes_nothing_that_was_not_touched(gm_client, campaign, priya, colleague):
    purchases.buy(unsaved_purchase(priya, "Language", tier="Limited", subject="Narn"), 2, colleague)
    opened = untouched_values(gm_client.get(admin_url(priya))) | {"faction": "Typed"}
    purchases.buy(unsaved_purchase(priya, "Language", tier="Fluent", subject="Narn"), 2, colleague)
    purchases.buy(unsaved_purchase(priya, "Melee", level=1), 2, colleague)
    submit(
        signed_in(colleague),
        admin_url(priya),
        weapons=[campaign.weapons.first().pk],
        in_creation="on",
        gm_notes="a\r\nb",
    )
    expected = [sheets(campaign)[0] | {"faction": "Typed"}]
    assert (
        gm_client.post(
            admin_url(priya), untouched_values(gm_client.post(admin_url(priya), opened))
        ).status_code
        == 302
    )
    assert (sheets(campaign), campaign.characters.get().in_creation) == (expected, True)


@pytest.mark.parametrize(
    ("button", "done"),
    [
        ({"_then": "retire", "retired": ""}, {"retired": True}),
        ({"_then": "death-between-sessions", "dead": "on", "reason": "Old age"}, {"dead": True}),
        ({"_then": "copy-npc", "kind": "npc", "copy_name": "Twin"}, {"name": "Twin"}),
    ],
)
def test_a_button_beside_the_form_keeps_what_was_typed(gm_client, campaign, priya, button, done):
    gm_client.post(
        admin_url(priya),
        untouched_values(gm_client.get(admin_url(priya))) | {"faction": "Typed"} | button,
        follow=True,
    )
    assert campaign.characters.filter(faction__name="Typed", **done).exists()


def test_a_button_beside_the_form_goes_on_when_its_first_reply_was_lost(gm_client, campaign, priya):
    sent = untouched_values(gm_client.get(admin_url(priya))) | {
        "key": "one-page",
        "_then": "retire",
        "retired": "",
    }
    gm_client.post(admin_url(priya), sent)
    again = gm_client.post(admin_url(priya), sent, follow=True)
    assert (again.status_code, campaign.characters.get().retired) == (200, True)


@pytest.mark.parametrize(
    "typed", [{"name": "René  B"}, {"name": "Rene\u0301 B"}, {"name": "\u200b"}, {"number": 202601}]
)
def test_the_form_refuses_what_the_importer_would(gm_client, campaign, priya, typed):
    campaign.characters.create(name="René B")
    assert (
        submit(gm_client, admin_url(priya), **typed).context["adminform"].form.errors.keys() == typed.keys()
    )


def test_a_death_in_the_running_session_counts_in_set_up(gm_client, campaign, priya, gm):
    StoredSession(campaign, gm).do(NarrativeDeath(target=str(priya.pk), cause="Airlock"))
    assert exported(campaign)[0]["Dead"] == "yes"
    for address in (
        admin_url(priya),
        reverse("set-up", args=[campaign.public_id]),
        character_url("builder", priya),
    ):
        assert '<span class="chip danger">Dead</span>' in gm_client.get(address).text
    listed = [
        gm_client.get(f"{admin_list_url('character', campaign)}&dead__exact={n}").context["cl"].result_count
        for n in "01"
    ]
    assert listed == [0, 1]
    with pytest.raises(RefusedError, match="buy nothing"):
        purchases.buy(unsaved_purchase(priya, "Melee", level=1), 2, gm)


def test_a_merit_is_held_once_and_at_its_own_tier(gm_client, campaign, priya):
    tough = {"merit": campaign.merits.get(name="Tough").pk}
    fluent = campaign.merits.get(name="Language").tiers.last()
    assert "They have this already." in text(
        submit(gm_client, admin_url(priya), **inline_rows("held_merits", tough, tough))
    )
    mixed = inline_rows("held_merits", tough | {"tier": fluent.pk})
    assert "tier of another merit" in text(submit(gm_client, admin_url(priya), **mixed))


def test_archived_rows_stay_only_with_those_who_have_them(gm_client, campaign, priya):
    priya.weapons.add(campaign.weapons.get(name="Knife"))
    campaign.weapons.update(archived=True)
    campaign.skills.update(archived=True)
    page = text(gm_client.get(admin_url(priya)))
    assert [name in page for name in ("Knife", "Piloting", "Rifle", "Science")] == [True, True, False, False]
    assert submit(gm_client, admin_url(priya)).status_code == 302
    assert priya.weapons.count() == priya.levels.count() == 1


def test_only_one_who_never_played_can_be_deleted(gm_client, campaign, priya, gm):
    purchases.buy(unsaved_purchase(priya, "Tough"), 4, gm)
    veteran = CharacterFactory(campaign=campaign)
    veteran.save_after_session(veteran.sheet())
    assert gm_client.post(admin_url(veteran, "delete"), {"post": "yes"}).status_code == 403
    gm_client.post(admin_url(priya, "delete"), {"post": "yes"})
    assert list(campaign.characters.all()) == [veteran]


def test_the_list_takes_no_query_for_each_character(
    gm_client, campaign, priya, django_assert_max_num_queries
):
    CharacterFactory.create_batch(40, campaign=campaign, skills={"Melee": 1})
    with django_assert_max_num_queries(30):
        gm_client.get(admin_list_url("character", campaign))


@pytest.mark.parametrize("typed", ["777b77", "7 7 7 11 7 7"])
def test_a_traveller_has_a_upp_and_skill_0(gm_client, ship, typed):
    levels = {f"level_{ship.skills.get(name=name).pk}": n for name, n in (("Engineer", 2), ("Pilot", 0))}
    submit(gm_client, admin_list_url("character", ship, "add"), name="Orla", upp=typed, **levels)
    assert "777B77 Engineer-2, Pilot-0" in text(gm_client.get(admin_list_url("character", ship)))
    orla = ship.characters.get()
    submit(gm_client, admin_url(orla))
    assert orla.levels.count() == 2
    submit(gm_client, admin_url(orla), **dict.fromkeys(levels, ""))
    assert not orla.levels.exists()


def test_lasting_wounds_are_edited_within_the_upp(gm_client, ship):
    orla = CharacterFactory(campaign=ship)
    assert "dex_lost" in errors(submit(gm_client, admin_url(orla), dex_lost=8))
    submit(gm_client, admin_url(orla), dex_lost=3)
    assert ship.characters.get().sheet().wounds == (0, 3, 0)


def test_the_desk_holds_the_wounds_during_a_session(gm_client, ship, in_session):
    assert submit(gm_client, admin_url(CharacterFactory(campaign=ship)), dex_lost=3).status_code == 302
    assert ship.characters.get().dex_lost == 0


def test_traveller_shows_no_trace_of_the_other_rules(gm_client, ship):
    orla = CharacterFactory(campaign=ship, kind="npc")
    pages = [
        admin_url(orla),
        admin_url(ship),
        admin_url(ship.skills.first()),
        admin_list_url("character", ship),
        admin_list_url("skill", ship),
    ]
    for page in [*pages, *(reverse(name, args=[ship.public_id]) for name in ("set-up", "new-character"))]:
        response = gm_client.get(page)
        assert response.status_code == 200
        assert not re.findall(r"(?i)defence|health|medlab|weapon|armour|merit|\bXP\b", text(response)), page
    assert gm_client.get(admin_list_url("merit", ship)).status_code == 404
    assert gm_client.get(reverse("builder", args=[ship.public_id, orla.pk])).status_code == 404
