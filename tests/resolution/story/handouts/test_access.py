"""Who reads what of a handout, as it is sent, found, edited and taken back."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection

from resolution import live
from resolution.models import Delivery, Message
from resolution.narration import gm
from resolution.story.tags import finding
from tests.resolution.support.club import Club, photo
from tests.resolution.support.evening import hidden_value, words
from tests.support.factories import join_faction


class Library(Club):
    """Ana has Medicine 2 and the Key, and Bo has Medicine 1 and Hunch."""

    def part(self, needs, text, level=""):
        table = self.table
        kinds = {"skill": table.skills, "merit": table.merits, "item": table.items}
        value = next(f"{kind}:{rows[needs].pk}" for kind, rows in kinds.items() if needs in rows)
        return {"needs": value, "level": level, "text": text}

    def tag(self, title, *to, **fields):
        handout = self.write(title, *to, **fields)
        self.post("switch-tag", handout.pk, on="")
        handout.refresh_from_db()
        return handout

    def sent(self, title, *to, **fields):
        handout = self.write(title, *to, **fields)
        self.tap("tell", handout=handout.pk, **({} if to else {"groups": "everyone:"}))
        return handout

    def edit(self, handout, *to, parts=(), **fields):
        """The parts fill the stored rows, in order."""
        handout.refresh_from_db()
        ids = [*handout.parts.values_list("pk", flat=True), *[""] * len(parts)]
        parts = [{**part, "id": pk} for part, pk in zip(parts, ids, strict=False)]
        data = self.handout_data(handout.title, *to, parts=parts, **{"text": handout.text, **fields})
        return words(self.client.get(self.post("edit-handout", handout.pk, seen=handout.version, **data).url))

    def finds_nothing(self, name, handout):
        return self.scan(name, handout.tag_code) == self.scan(name, "NEVERWAS")

    def delivery(self, name):
        return Delivery.objects.get(character=self.rows[name])


@pytest.fixture
def club(db):
    cache.clear()
    return Library()


@pytest.fixture
def heard(monkeypatch):
    topics = []
    monkeypatch.setattr(live, "announce", topics.extend)
    return topics


def notified(club, heard):
    return {name for name in club.phones if live.character(club.rows[name].pk) in heard}


# Tags


@pytest.mark.parametrize(("to", "finders"), [("Crew", "Ana Bo"), ("Cy", "Cy"), ("everyone", "Ana Bo Cy")])
def test_a_tag_is_found_only_by_those_whom_it_is_for(club, to, finders):
    letter = club.tag("Letter", to)
    assert {name for name in club.phones if not club.finds_nothing(name, letter)} == set(finders.split())
    assert club.who_reads("Letter") == set(finders.split())
    assert Message.objects.count() == len(finders.split())


def test_a_player_finds_only_what_the_character_who_looks_would(club):
    club.campaign.characters.filter(name="Cy").update(player=club.rows["Ana"].player)
    club.phones["Cy"] = club.phones["Ana"]
    letter = club.tag("Letter", "Crew")
    assert club.finds_nothing("Cy", letter)
    assert "Text of Letter" in club.scan("Ana", letter.tag_code)


def test_a_tag_with_only_parts_is_nothing_to_one_who_meets_none(club):
    sample = club.tag("Poison", text="", parts=[club.part("Medicine", "Arsenic", 2)])
    revision = club.timeline.revision
    assert club.finds_nothing("Bo", sample)
    assert (club.timeline.revision, Message.objects.count()) == (revision, 0)
    assert "Arsenic" in club.scan("Ana", sample.tag_code)


@pytest.mark.parametrize("shared", ["picture", "title"])
def test_a_picture_or_a_title_alone_can_be_found(club, shared):
    fields = {"picture": photo((9, 9)), "parts": [club.part("Key", "Fits")]} if shared == "picture" else {}
    assert "Lock" in club.scan("Cy", club.tag("Lock", text="", **fields).tag_code)


def test_no_refusal_shows_that_a_code_is_real(club):
    letter = club.tag("Letter", "Ana")
    club.tap("adjust", target="Bo", amount=-9)
    assert club.finds_nothing("Bo", letter)
    for _ in range(finding.WRONG_CODES_A_MINUTE):
        club.scan("Cy", letter.tag_code)
    assert "too many tries" in club.scan("Cy", letter.tag_code)


def test_deleting_its_only_reader_does_not_open_a_tag_to_all(club):
    dee = club.rows["Dee"] = club.campaign.characters.create(name="Dee")
    letter = club.tag("Letter", "Dee")
    dee.delete()
    assert "Dee has been deleted." in words(club.page("handout", letter.pk))
    ticked = club.page("edit-handout", letter.pk).context["form"]["characters"].value()
    club.edit(letter, characters=ticked)
    assert club.finds_nothing("Ana", letter)


@pytest.mark.parametrize("how", ["take back", "strike"])
def test_a_tag_that_is_taken_back_stays_so(club, how):
    letter = club.tag("Letter")
    club.scan("Ana", letter.tag_code)
    message = Message.objects.get()
    if how == "strike":
        club.tap(f"entries/{club.timeline.revision}/strike")
    else:
        club.post("take-back", message.pk)
    assert club.finds_nothing("Ana", letter)
    assert "Text of Letter" in club.scan("Bo", letter.tag_code)
    assert club.who_reads("Letter") == {"Bo"}
    assert "the tag shows them nothing" in words(club.page("message", message.pk))
    club.post("delete-message", message.pk)
    assert "Text of Letter" in club.scan("Ana", letter.tag_code)


def test_taking_back_a_copy_that_was_sent_does_not_bar_the_tag(club):
    letter = club.tag("Letter")
    club.tap("tell", handout=letter.pk, who=["Ana"])
    club.post("take-back", Message.objects.get().pk)
    assert "Text of Letter" in club.scan("Ana", letter.tag_code)


def test_a_printed_tag_does_not_carry_its_title(club):
    letter, _other = club.tag("Poisoned letter"), club.tag("Map")
    tags, _, key = club.page("print-tags").text.partition("<main")[2].partition('id="tag-key"')
    assert (letter.typed_code in tags, "Poisoned" in tags) == (True, False)
    assert (letter.typed_code in key, "Poisoned" in key) == (True, True)
    assert "Poisoned" not in club.page("print-tag", letter.pk).text.partition("<main")[2]


# Sending


def test_one_who_meets_no_part_is_sent_nothing(club, heard):
    club.sent("Poison", text="", warning="on", parts=[club.part("Medicine", "Arsenic", 2)])
    assert gm.sentence(club.timeline.entries[-1]) == "“Poison” is sent to Ana."
    assert notified(club, heard) == {"Ana"}
    assert "essage" not in club.sheet("Bo")
    assert club.who_reads("Poison") == {"Ana"}
    message = Message.objects.get()
    assert "Bo nothing to read" in words(club.page("message", message.pk))
    assert "1 of 1 opened" in words(club.page("messages"))
    assert "For Bo" not in words(club.page("print-message", message.pk))
    club.tap("death", target="Bo", cause="Arsenic")
    assert "not warned" in gm.sentence(club.timeline.entries[-1])


def test_a_handout_that_nobody_could_read_is_refused_and_a_scene_starts_without_it(club):
    poison = club.write("Poison", "Cy", text="", parts=[club.part("Key", "Arsenic")])
    assert "Nobody would get it." in words(club.tap("tell", handout=poison.pk, status=409))
    scene = club.plan("Dinner", handouts=poison.pk)
    [start] = club.page("tonight").context["run_sheet"]
    assert start.problems == [
        "The handout “Poison” would reach nobody.",
        "“Poison” leaves out Cy, who can read none of its parts.",
    ]
    club.tap("start-scene", scene=scene.pk, left_out=start.digest)
    assert not Message.objects.exists()


def test_nothing_of_a_handout_shows_until_it_is_opened(club):
    club.sent("You are the traitor", "Ana", picture=photo((9, 9)))
    phone, delivery = club.phones["Ana"], club.delivery("Ana").pk
    pages = [club.url("phone"), club.url("phone-messages"), club.url("phone-message", delivery)]
    assert [page for page in pages if "traitor" in phone.get(page).text] == []
    assert phone.get(club.url("phone-handout-picture", delivery)).status_code == 404
    club.reads("Ana")
    assert [page for page in pages if "traitor" in phone.get(page).text] == pages[1:]
    assert "Players see it" in words(club.page("new-handout"))


# Editing


@pytest.mark.parametrize("running", [True, False])
def test_a_changed_part_and_a_new_one_are_judged_for_every_holder(club, running):
    report = club.sent("Report", parts=[club.part("Medicine", "A pulse", 2)])
    if not running:
        club.end()
    page = club.edit(report, parts=[club.part("Hunch", "The code"), club.part("Medicine", "A rash", 1)])
    assert (club.who_reads("The code"), club.who_reads("A rash")) == ({"Bo"}, {"Ana", "Bo"})
    assert "Ana can no longer read some or all of it." in page


def test_a_part_is_kept_without_its_item_until_its_words_change(club):
    report = club.sent("Report", parts=[club.part("Key", "It opens")])
    club.tap("give-item", by="Ana", target="Cy", item="Key", count=1)
    club.edit(report, text="Reworded", parts=[club.part("Key", "It opens")])
    assert club.who_reads("It opens") == {"Ana"}
    club.edit(report, parts=[club.part("Key", "It holds a bomb")])
    assert club.who_reads("a bomb") == {"Cy"}


@pytest.mark.parametrize("how", ["take back", "undo"])
def test_a_copy_that_returns_after_an_edit_has_been_judged_too(club, how):
    report = club.sent("Report", parts=[club.part("Key", "It opens")])
    message = Message.objects.get()
    club.undo() if how == "undo" else club.post("take-back", message.pk)
    club.edit(report, parts=[club.part("Hunch", "The code")])
    assert club.who_reads("Report") == set()
    if how == "undo":
        strike = f"entries/{club.timeline.revision}/strike"
        club.tap(strike, undo=1, previewed=club.open(strike, undo=1).context["preview"].digest)
    else:
        club.post("give-back", message.pk)
    assert club.who_reads("The code") == {"Bo"}


def test_an_edit_moves_a_handout_that_has_only_parts(club):
    poison = club.sent("Poison", text="", parts=[club.part("Key", "Arsenic")])
    club.edit(poison, parts=[club.part("Hunch", "Arsenic")])
    assert "A message for you" in club.sheet("Bo")
    assert club.who_reads("Poison") == {"Bo"}
    club.edit(poison, text="A bottle", parts=[club.part("Hunch", "Arsenic")])
    assert club.who_reads("Poison") == {"Ana", "Bo", "Cy"}


def test_an_edit_notifies_only_the_phones_that_it_changes(club, heard):
    report = club.sent("Report", parts=[club.part("Key", "It opens")])
    heard.clear()
    club.edit(report, parts=[club.part("Hunch", "The code")])
    assert notified(club, heard) == {"Ana", "Bo"}
    club.edit(report, text="Reworded", parts=[club.part("Hunch", "The code")])
    assert notified(club, heard) == {"Ana", "Bo", "Cy"}


def test_it_leaves_those_whom_it_is_no_longer_for_and_returns_if_they_are_put_back(club):
    orders = club.tag("Orders", "Crew")
    club.scan("Ana", orders.tag_code)
    club.tap("tell", handout=orders.pk, who=["Bo", "Cy"])
    page = club.edit(orders, "Cy", text="Arrest them")
    assert "Ana and Bo can no longer read" in page
    assert club.who_reads("Arrest them") == {"Cy"}
    assert club.finds_nothing("Ana", orders)
    club.post("give-back", club.delivery("Bo").message_id, only=club.delivery("Bo").pk)
    assert club.who_reads("Arrest them") == {"Bo", "Cy"}
    club.edit(orders, "Cy", "Ana")
    assert club.who_reads("Arrest them") == {"Ana", "Bo", "Cy"}


def test_a_finder_who_has_changed_faction_does_not_get_its_new_words(club):
    orders = club.tag("Orders", "Crew")
    club.scan("Ana", orders.tag_code)
    join_faction(club.campaign.characters.filter(name="Ana"), "Rebels")
    assert club.who_reads("Orders") == {"Ana"}
    club.edit(orders, "Crew", text="Arrest Ana")
    assert club.who_reads("Orders") == set()


def test_a_warning_that_is_added_later_must_be_opened(club):
    orders = club.sent("Orders", "Ana")
    club.reads("Ana")
    club.edit(orders, "Ana", warning="on")
    assert "A warning from the GMs" in club.sheet("Ana")
    assert "It has not been opened on a phone." in words(club.open("death", target="Ana"))
    assert "Your character could die." in club.reads("Ana")
    club.edit(orders, "Ana")
    assert "could die" not in club.reads("Ana")


def test_an_upgrade_withholds_only_a_bare_title_that_has_not_been_opened(club):
    club.sent("Poison", text="", parts=[club.part("Key", "Arsenic")])
    club.sent("Bottle", parts=[club.part("Key", "It opens")])
    club.sent("Knock", text="")
    Delivery.objects.update(blank=False)
    club.reads("Bo")
    migration = import_module("resolution.migrations.0010_withheld_deliveries_and_reveals")
    migration.withhold_bare_titles(apps, SimpleNamespace(connection=connection))
    assert club.who_reads("Poison") == {"Ana", "Bo"}
    assert club.who_reads("Bottle") == club.who_reads("Knock") == {"Ana", "Bo", "Cy"}


def test_a_send_page_from_before_an_edit_does_not_send_it(club):
    orders = club.write("Orders", "Crew")
    seen = hidden_value(club.page("send-handout", orders.pk), "seen")
    club.edit(orders, "Cy", text="Arrest the crew")
    page = club.post("send-handout", orders.pk, status=422, seen=seen, **club.to("Crew"))
    assert "has been edited" in words(page)
    assert not Message.objects.exists()
    club.post("send-handout", orders.pk, seen=hidden_value(page, "seen"), **club.to("Cy"))
    assert club.who_reads("Arrest") == {"Cy"}


def test_an_edit_doesnt_reach_one_who_has_left_the_faction_unless_they_are_given_it_again(club):
    handout = club.sent("Plan", "Crew")
    join_faction(club.campaign.characters.filter(name="Bo"), "Rebels")
    assert "Bo" in club.edit(handout, "Crew", text="New secret")
    assert club.who_reads("New secret") == {"Ana"}
    club.post("give-back", handout.messages.get().pk, only=club.delivery("Bo").pk)
    club.edit(handout, "Crew", text="Newer secret")
    assert club.who_reads("Newer secret") == {"Ana", "Bo"}
