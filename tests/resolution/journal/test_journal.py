from dataclasses import replace

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from resolution import live
from resolution.engine.commands import Correction, Die
from resolution.engine.refusals import Code, Refused
from resolution.journal import journal, storage
from resolution.play.death.rules import ConfirmKill
from tests.resolution.support import random_sessions
from tests.resolution.support.games import attack, declare, hurt
from tests.resolution.support.stored_session import StoredSession, committed, key, who
from tests.support.factories import CharacterFactory


@pytest.fixture
def ana(campaign):
    return CharacterFactory(campaign=campaign, name="Ana", skills={"Melee": 2})


@pytest.fixture
def bo(campaign):
    return CharacterFactory(campaign=campaign, name="Bo")


@pytest.fixture
def table(campaign, gm, ana, bo):
    return StoredSession(campaign, gm)


def test_a_key_applies_once_even_after_a_restart(table, gm, bo):
    first = journal.record(table.session, hurt(who(bo), 1), gm, "tap")
    journal.clear_cache()
    again = journal.record(table.session, hurt(who(bo), 1), gm, "tap")
    assert (first.repeated, again.repeated, again.entries) == (False, True, first.entries)
    assert table[bo].health == 3


def test_a_key_is_refused_with_other_values(table, gm, ana, bo):
    journal.record(table.session, attack(who(ana), who(bo), 7), gm, journal.key_with_digest("tap", "7"))
    with pytest.raises(Refused, match=Code.KEY_REUSED):
        journal.record(table.session, attack(who(ana), who(bo), 8), gm, journal.key_with_digest("tap", "8"))
    assert table.timeline.revision == 3


def test_a_tap_that_an_older_version_entered_is_not_entered_again(table, gm, bo):
    journal.record(table.session, hurt(who(bo), 1), gm, "tap")
    assert journal.record(table.session, hurt(who(bo), 1), gm, journal.key_with_digest("tap", "1")).repeated


def test_a_retry_keeps_the_servers_first_roll(table, gm, ana, bo):
    for face in (2, 10):
        rolled = attack(who(ana), who(bo)).with_changes(die=Die(face, by_server=True))
        [entry] = journal.record(table.session, rolled, gm, "tap").entries
        assert (entry.outcome.roll.face, table[bo].health) == (2, 4)


def test_a_refusal_writes_none_of_its_tap_and_leaves_the_key_free(table, gm, ana, bo):
    with pytest.raises(Refused, match=Code.ACTOR_DOWN):
        journal.record_each(table.session, lambda _: [hurt(who(ana)), attack(who(ana), who(bo))], gm, "tap")
    assert (table.session.entries.count(), table[ana].health) == (2, 4)
    assert not journal.record(table.session, hurt(who(bo), 1), gm, "tap").repeated


def test_two_gms_with_stale_pages_both_count(table, gm, colleague, bo):
    for user, row in [(user, table.campaign.sessions.get()) for user in (gm, colleague)]:
        journal.record(row, hurt(who(bo), 1), user, key())
    assert table[bo].health == 2
    assert [entry.author.name for entry in table.timeline.entries[2:]] == ["gm", "colleague"]


def test_knock_on_effects_are_shown_first_and_again_when_stale(table, gm, ana, bo):
    strike = Correction(entry=table.do(hurt(who(bo))))
    table.do(declare(who(ana), who(bo)))
    with pytest.raises(journal.NeedsPreview):
        journal.record(table.session, strike, gm, "tap")
    shown = journal.preview(table.session, strike).digest
    table.do(ConfirmKill(target=who(bo)))
    with pytest.raises(journal.NeedsPreview) as again:
        journal.record(table.session, strike, gm, "tap", previewed=shown)
    assert table[bo].status == "dead"
    journal.record(table.session, strike, gm, "tap", previewed=again.value.preview.digest)
    assert table[bo].status == "conscious"


def test_nothing_is_published_after_a_rollback(table, gm, ana, bo):
    @transaction.atomic
    def fail():
        journal.record(table.session, hurt(who(bo)), gm, "lost")
        journal.read(table.session)
        raise DatabaseError

    with committed() as published, pytest.raises(DatabaseError):
        fail()
    assert published == []
    # The same revision now means another entry.
    table.do(hurt(who(ana), 1))
    assert (table[ana].health, table[bo].health) == (3, 4)


def test_an_entry_is_announced_once_to_those_concerned(table, gm, bo, monkeypatch):
    heard = []
    monkeypatch.setattr(live, "announce", heard.append)
    for _ in range(2):
        journal.record(table.session, hurt(who(bo), 1), gm, "tap")
    assert heard == [[live.desk(table.campaign.pk), live.character(bo.pk)]]


def test_a_known_session_is_read_without_a_query(table, bo, django_assert_num_queries):
    table.do(hurt(who(bo), 1))
    with django_assert_num_queries(0):
        assert journal.read(table.session).revision == 3


@pytest.mark.parametrize("seed", random_sessions.SEEDS[:8])
def test_any_session_comes_back_from_storage_as_it_was(campaign, seed):
    played = random_sessions.session(seed)[-1]
    session = campaign.sessions.create(number=1, started_at=timezone.now(), revision=played.revision)
    storage.append(session, played.entries)
    assert journal.read(session) == played
    storage.save_final_state(session, replace(played.state, ended=True))
    assert storage.final_state(session) == replace(played.state, ended=True)
