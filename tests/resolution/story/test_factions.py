"""Factions are rows: how one is spelt, renamed or merged never changes whom it means."""

import pytest
from django.urls import reverse

from characters.catalogue import factions
from tests.characters.helpers import save_part, untouched_values
from tests.resolution.support.club import Club
from tests.resolution.support.evening import hidden_value, words


def edit(club, row, status=302, **changes):
    url = reverse(f"admin:characters_{row._meta.model_name}_change", args=[row.pk])
    reply = club.client.post(url, untouched_values(club.client.get(url)) | changes)
    assert reply.status_code == status, words(reply)
    return reply


def merge(club, *rows, **data):
    url = reverse("admin:characters_faction_changelist", query={"campaign": club.campaign.public_id})
    ticked = {"action": "merge", "_selected_action": [row.pk for row in rows]}
    return club.client.post(url, ticked | data, follow=True)


def confirmation(club, kept, *others):
    page = merge(club, kept, *others)
    return {"kept": kept.pk, "shown": hidden_value(page, "shown"), "key": hidden_value(page, "key")}


def in_play(club):
    return {figure.name: figure.sheet.faction for figure in club.timeline.state.figures.values()}


def test_a_message_reaches_a_faction_however_it_was_typed(db):
    club = Club()
    save_part(club.client, club.rows["Cy"], "identity", faction=" c REW")
    club.tap("tell", groups=club.value("Crew"), text="Meet at nine")
    assert club.who_reads("Meet at nine") == {"Ana", "Bo", "Cy"}
    assert in_play(club) == dict.fromkeys(("Ana", "Bo", "Cy"), "Crew")


def test_a_rename_reaches_play_and_takes_nothing_from_anyone(db):
    club = Club()
    handout, crew = club.write("Orders", "Crew"), club.value("Crew")
    scene = club.plan("Brawl", {"who": "Crew", "side": "Us"}, {"who": "Cy", "side": "Them"})
    club.tap("tell", handout=handout.pk)
    edit(club, club.campaign.factions.get(), name="Hands")
    assert in_play(club) == {"Ana": "Hands", "Bo": "Hands", "Cy": ""}
    assert "Hands" in club.sheet("Ana")
    assert "Readers: Hands" in words(club.page("handout", handout.pk))

    data = club.handout_data("Orders", text="New orders", seen=0) | {"groups": crew}
    club.post("edit-handout", handout.pk, **data)
    assert club.who_reads("New orders") == {"Ana", "Bo"}
    club.tap("start-scene", scene=scene.pk)
    [fight] = club.timeline.state.fights.values()
    assert sorted(each.side for each in fight.fighters.values()) == ["Them", "Us", "Us"]


def test_merging_moves_all_that_names_a_faction(db):
    club = Club()
    save_part(club.client, club.rows["Cy"], "identity", faction="Crw")
    crew, slip = club.campaign.factions.all()
    club.campaign.merits.update(only_faction=slip)
    application = club.campaign.applications.create(token="a", answers={"faction": "CRW"})
    both, theirs = club.write("Orders", "Crew", "Crw"), club.write("Rota", "Crw")
    scene = club.plan("Brawl", {"who": "Crw", "side": "Us"})
    assert "Merge" in words(edit(club, slip, status=200, name="crew"))
    assert "Crw 1 character" in words(merge(club, crew, slip))
    assert club.campaign.factions.count() == 2

    confirmed = confirmation(club, crew, slip)
    for _ in range(2):
        assert "Nothing was merged" not in words(merge(club, crew, slip, **confirmed))
    assert list(club.campaign.factions.all()) == [crew]
    assert set(in_play(club).values()) == {"Crew"}
    picks = (*both.picks, *theirs.picks, scene.roles.get().pick)
    assert [pick.value for pick in picks] == [club.value("Crew")] * 3
    application.refresh_from_db()
    assert (club.campaign.merits.get().only_faction, application.answers) == (crew, {"faction": "Crew"})


@pytest.mark.parametrize("change", ["deleted", "renamed", "absorbed another"])
def test_a_merge_does_nothing_if_one_of_them_has_changed(db, change):
    club = Club()
    *rows, crew = (factions.get_or_create(club.campaign, name) for name in ("Crw", "Krew", "Kroo", "Crew"))
    confirmed, last = confirmation(club, *rows), club.campaign.factions.filter(name="Kroo")
    if change == "deleted":
        last.delete()
    elif change == "renamed":
        edit(club, last.get(), name="Cult")
    else:
        factions.merge(last.get(), [crew], None)
    before = list(club.campaign.factions.all())
    assert "Nothing was merged" in words(merge(club, *rows, **confirmed))
    assert list(club.campaign.factions.all()) == before


def test_a_scene_says_when_a_merge_has_put_a_faction_on_two_sides(db):
    club = Club()
    save_part(club.client, club.rows["Cy"], "identity", faction="Rebels")
    roles = ({"who": "Crew", "side": "Us"}, {"who": "Rebels", "side": "Them"})
    scene, stale = club.plan("Brawl", *roles), club.scene_data("Rematch", *roles)
    crew, rebels = club.campaign.factions.all()
    factions.merge(crew, [rebels], None)
    assert "Crew has two sides" in words(club.tap("start-scene", scene=scene.pk, status=409))
    assert "just been deleted or merged" in words(club.post("scene", status=422, **stale))


def test_a_faction_in_use_is_not_deleted(db):
    club = Club()
    used, spare = (factions.get_or_create(club.campaign, name) for name in ("Rebels", "Spare"))
    club.write("Orders").addressees.create(kind="faction", faction=used)
    for row, status in ((used, 403), (spare, 302)):
        url = reverse("admin:characters_faction_delete", args=[row.pk])
        assert club.client.post(url, {"post": "yes"}).status_code == status


def test_a_faction_of_npcs_is_not_named_to_players(db):
    club = Club()
    save_part(club.client, club.rows["Boss"], "identity", faction="Shadows")
    edit(club, merit := club.campaign.merits.get(), only_faction="shadows")
    club.campaign.join_token = "t" * 22
    club.campaign.save()
    join = reverse("apply", args=[club.campaign.join_token])
    asked = {"key": "k" * 22, "player_name": "Di", "name": "Dee", f"merit_{merit.pk}_0": "on"}
    phone, cy = club.phones["Cy"], club.rows["Cy"].pk
    for reply in (phone.get(club.url("phone-xp", cy)), phone.post(join, asked)):
        assert "Only for another faction." in words(reply)
        assert "shadows" not in reply.text.lower()
    assert "Only for the faction Shadows." in words(club.page("spend-xp", cy))
