"""Conditions on the desk, on phones and on records, as time passes and as Set-up changes."""

from datetime import timedelta
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from characters.campaigns.edits import after_edit
from resolution import clock
from resolution.journal import sessions
from tests.resolution.support.club import Club
from tests.resolution.support.evening import words

WARD = """
conditions.Poison = { damage = 1, every = 5, minutes = 60, lasting = true }
conditions.Dazed = { modifier = -2, minutes = 2 }
items.Antidote = { cures = "Poison" }
items.Dart = { causes = "Poison" }
characters.Ana = { health = 9, skills = { Ranged = 2, Melee = 1 }, items = { Antidote = 2, Dart = 2 } }
characters.Bo = {}
"""


@pytest.fixture
def ward(db):
    return Club(WARD)


@pytest.fixture
def wait(monkeypatch):
    times = [clock.now() + timedelta(minutes=1)]
    monkeypatch.setattr(clock, "now", lambda: times[-1])
    return lambda **length: times.append(times[-1] + timedelta(**length))


def rename(ward, old, new):
    row = ward.campaign.conditions.get(name=old)
    row.name = new
    row.save()
    after_edit(ward.campaign, ward.gm)


def held(ward, name="Ana"):
    return [each.name for each in ward.figure(name).sheet.conditions]


def holders(ward):
    outbreaks = ward.page("holders").context["holders"].conditions
    return {name: [holder.name for holder, _condition in cases] for name, cases in outbreaks if cases}


def test_every_page_shows_one_that_has_run_out_as_over(ward, wait):
    ward.tap("ask", who=["Ana"], skill="Ranged", against=6)
    ward.tap("afflict", who=["Ana"], condition="Dazed")
    since = ward.timeline.revision
    assert "50%" in ward.sheet("Ana")
    phone = ward.phones["Ana"].get(ward.url("phone")).context["phone"]
    assert phone.next_due == clock.now() + timedelta(minutes=2)
    wait(minutes=2)
    panel = words(ward.open(who="Ana"))
    for shown in (ward.sheet("Ana"), panel):
        assert ("Dazed over" in shown, "70%" in shown, "50%" in shown) == (True, True, False)
    # No entry has named her since, but her tile and her offline sheet have changed.
    refetched = ward.page("desk", since=since, kept=since).context
    assert (len(refetched["changed"]), len(refetched["last_seen"])) == (1, 1)


def test_one_that_has_run_out_changes_no_scenes_forecast(ward, wait):
    def wins():
        scene = ward.scene_data("", {"who": "Ana", "side": "A"}, {"who": "Bo", "side": "B"})
        return ward.post("try-scene", status=200, **scene).context["card"].result.wins

    ward.tap("hazard", victims=["Ana"], amount=5)
    plain = wins()
    ward.tap("afflict", who=["Ana"], condition="Dazed")
    assert wins() != plain
    wait(minutes=2)
    assert wins() == plain


def test_the_alerts_list_what_is_owed_after_a_cure(ward, wait):
    ward.tap("afflict", who=["Ana"], condition="Poison")
    wait(minutes=11)
    ward.tap("use", by="Ana", target="Ana", item="Antidote")
    [due] = ward.page("desk").context["desk"].alerts.conditions.due
    assert (held(ward), due.condition.name, due.damage, due.ends) == ([], "Poison", 2, False)


def test_a_lasting_ones_clock_goes_on_through_a_reopening_and_into_the_next_session(ward, wait):
    ward.tap("afflict", who=["Ana"], condition="Poison")
    wait(minutes=6)
    ward.end()
    wait(days=1)
    sessions.reopen(ward.session, ward.gm, uuid4().hex)
    wait(minutes=7)
    ward.end()
    wait(days=30)
    assert "47 minutes left" in ward.sheet("Ana")
    record = ward.page("character", ward.rows["Ana"].pk, edit="conditions")
    assert "13 of them have run." in words(record)
    ward.start()
    assert ward.page("desk").context["desk"].alerts.next_due == clock.now() + timedelta(minutes=2)
    wait(hours=1)
    ward.tap("apply-due")
    assert (ward.timeline.entries[-1].outcome.events[0].after, held(ward)) == (10, [])


def test_renaming_in_mid_session_breaks_nothing(ward, wait):
    ward.tap("afflict", who=["Ana", "Bo"], condition="Poison")
    wait(minutes=4)
    rename(ward, "Poison", "Venom")
    assert holders(ward) == {"Venom": ["Ana", "Bo"]}
    ward.tap("use", by="Ana", target="Ana", item="Dart")
    wait(minutes=1)
    assert [due.figure.name for due in ward.page("desk").context["desk"].alerts.conditions.due] == ["Bo"]
    assert held(ward) == ["Venom"]
    ward.tap("use", by="Ana", target="Ana", item="Antidote")
    # From a page that was drawn before the renaming.
    ward.tap("clear-condition", target="Bo", name="Poison", saved=ward.table.conditions["Poison"].pk)
    assert holders(ward) == {}


def test_renaming_between_sessions_breaks_nothing(ward):
    ward.tap("afflict", who=["Ana"], condition="Poison")
    ward.end()
    changes = ward.rows["Ana"].changes.count()
    rename(ward, "Poison", "Venom")
    assert (holders(ward), ward.rows["Ana"].changes.count()) == ({"Venom": ["Ana"]}, changes)
    ward.start()
    ward.tap("use", by="Ana", target="Ana", item="Antidote")
    assert held(ward) == []


def test_migrating_links_a_record_to_the_saved_condition_of_its_name(ward):
    ward.end()
    ana = ward.rows["Ana"]
    for name in ("POISON", "Limp"):
        ana.conditions.create(name=name)
    after_edit(ward.campaign, ward.gm)
    migration = import_module("characters.migrations.0016_link_lasting_conditions")
    migration.link_by_name(apps, connection.schema_editor())
    changes = ana.changes.count()
    rename(ward, "Poison", "Venom")
    assert (holders(ward), ana.changes.count()) == ({"Limp": ["Ana"], "Venom": ["Ana"]}, changes)


def test_a_made_up_one_becomes_the_saved_one_that_is_given_its_name(ward, wait):
    ward.tap("condition", target="Ana", name="Rot", lasting="on", damage=1, every=5, filled=1)
    ward.end()
    ward.start()
    changes = ward.rows["Ana"].changes.count()
    wait(minutes=5)
    ward.campaign.conditions.create(name="rot")
    after_edit(ward.campaign, ward.gm)
    rename(ward, "rot", "Blight")
    ward.tap("apply-due")
    assert (holders(ward), ward.figure("Ana").health) == ({"Blight": ["Ana"]}, 8)
    assert ward.rows["Ana"].changes.count() == changes


def test_a_hidden_name_never_reaches_someone_who_can_see_theirs(ward):
    ward.tap("afflict", who=["Ana"], condition="Poison")
    ward.campaign.conditions.update(visible=False)
    rename(ward, "Poison", "Nanites")
    ward.end()
    rename(ward, "Nanites", "Drakh nanites")
    ward.start()
    assert "anites" not in ward.sheet("Ana")
    ward.tap("use", by="Ana", target="Ana", item="Antidote")
    assert held(ward) == []


@pytest.mark.parametrize("chosen", [True, False])
def test_amending_it_to_another_saved_one_takes_that_ones_effects(ward, chosen):
    ward.tap("afflict", who=["Ana"], condition="Poison")
    dazed, path = ward.table.conditions["Dazed"], f"entries/{ward.timeline.revision}/amend"
    form = ward.open(path).context["form"]
    assert (dazed.pk, "Dazed") in form.fields["becomes"].choices
    sent = {name: form.initial[name] for name in form.amendable if form.initial.get(name)}
    sent |= {"becomes": dazed.pk} if chosen else {"name": "dazed"}
    ward.tap(path, filled=1, **sent)
    assert ward.figure("Ana").sheet.conditions == (dazed.freeze().condition,)


def test_one_that_could_never_deal_its_damage_is_refused(ward):
    terms = {"name": "Sting", "minutes": 4, "damage": 1, "every": 5}
    at_the_desk = ward.tap("condition", target="Ana", status=422, **terms)
    in_set_up = ward.client.post(
        reverse("admin:characters_savedcondition_add"), {"campaign": ward.campaign.pk, **terms}
    )
    for reply in (at_the_desk, in_set_up):
        assert "would run out before it dealt any damage" in words(reply)
    assert (held(ward), ward.campaign.conditions.count()) == ([], 2)
