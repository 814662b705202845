"""A player's page between games."""

from characters.xp import ledger
from tests.resolution.support.evening import words
from tests.resolution.support.month import form_on, text_of


def home(month, name="Ana"):
    return month.phones[name].get(month.url("phone"))


def test_it_leads_with_the_game_and_downtime_and_a_session_brings_the_sheet_back(month):
    month.announce()
    month.open_downtime(title="Letters")
    ledger.award([month.rows["Ana"]], 6, "test", "", None)
    month.post("send-message", text="Hello", **month.to("Ana"))
    assert text_of(home(month), "main > .card h2") == ["Next game", "Letters"]
    assert text_of(home(month), "#links a")[:3] == ["6 XP to spend", "My sheet", "Messages and handouts"]
    assert "Ranged 2" in words(month.phones["Ana"].get(month.url("phone-sheet")))
    month.start()
    assert ("Ranged 2" in month.sheet("Ana"), "Next game" in month.sheet("Ana")) == (True, False)


def test_the_last_recap_is_there_once_it_is_published_to_them(month):
    month.post("publish-recap", month.session.number, **month.handout_data("That night", "Ana"))
    assert (text_of(home(month), "#recap"), "Send the recap" in words(month.page("desk"))) == ([], True)
    month.post("send-handout", month.campaign.handouts.get().pk, **month.to("Ana"))
    assert [text_of(home(month, name), "#recap") for name in ("Ana", "Bo")] == [["Last game’s recap"], []]
    month.start()
    month.end()
    assert text_of(home(month), "#recap") == []


def test_they_read_the_rules_and_the_prices(month):
    month.campaign.skill_prices = "3, 7"
    month.campaign.save()
    page = month.phones["Ana"].get(month.url("phone-rules"))
    assert (text_of(page, "#prices dd"), "Skill tests" in words(page)) == (["3 XP", "7 XP"], True)


def test_they_edit_only_the_ticked_fields_and_do_not_undo_a_gms_edit(month):
    add, address = month.campaign.details.create, month.url("phone-fields")
    email = add(name="Email", about="player", seen_by="player", player_edits=True)
    motto, looks = (add(name=name, seen_by="card", player_edits=True) for name in ("Motto", "Looks"))
    rank, secret = add(name="Rank", seen_by="player"), add(name="Secret")
    shown = form_on(month.phones["Ana"].get(address), "#own-fields")
    month.campaign.characters.filter(name="Ana").update(details={looks.key: "Tall", secret.key: "Spy"})
    typed = {f"detail_{each.key}": "New" for each in (email, motto, rank, secret)}
    month.phones["Ana"].post(address, shown | typed)
    ana = month.campaign.characters.get(name="Ana")
    assert ana.details == {looks.key: "Tall", secret.key: "Spy", motto.key: "New"}
    assert ana.player.details == {email.key: "New"}


def test_a_field_that_only_gms_see_cannot_be_ticked_for_the_player(month):
    address = f"/admin/characters/detail/add/?campaign={month.campaign.public_id}"
    data = {"campaign": month.campaign.pk, "name": "Fate", "about": "character", "seen_by": "gms"}
    assert "only a field that they can see" in words(
        month.client.post(address, data | {"player_edits": "on"})
    )
