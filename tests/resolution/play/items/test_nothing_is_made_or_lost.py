"""Seeded mixes of gifts, retries, corrections, arrivals, endings and reopenings, through the database."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from resolution.engine.commands import Correction
from resolution.engine.refusals import Code, Refused
from resolution.journal import journal, sessions
from resolution.pages.desk.context import Desk
from resolution.play.cast.rules import Leave
from resolution.play.items.holders import Holders
from resolution.play.items.rules import MoveItem
from tests.resolution.support.stored_session import StoredSession, bring_in, committed, key, who
from tests.support.factories import CharacterFactory

EACH, PEOPLE = 10, 4


class Market(StoredSession):
    def __init__(self, campaign, gm, seed):
        self.random, self.sent = Random(seed), []
        self.items = [campaign.items.create(name=name) for name in ("Credits", "Cells")]
        self.people = CharacterFactory.create_batch(PEOPLE, campaign=campaign)
        for character in self.people:
            for item in self.items:
                character.held_items.create(item=item, count=EACH)
        super().__init__(campaign, gm)

    def start(self):
        with committed():
            self.session = sessions.start(
                self.campaign, self.gm, key(), [each.pk for each in self.people[:2]]
            )

    def gift(self):
        by, target = map(who, self.random.sample(self.people, 2))
        return MoveItem(
            by=by, target=target, item=self.random.choice(self.items).pk, count=self.random.randint(1, 12)
        )

    def give(self):
        journal.record(*(tap := (self.session, self.gift(), self.gm, key())))
        self.sent.append(tap)

    def retry(self):
        for sent in self.sent[-3:]:
            journal.record(*sent)

    def arrive(self):
        bring_in(self.session, self.random.choice(self.people), self.gm)

    def leave(self):
        self.do(Leave(target=who(self.random.choice(self.people))))

    def correct(self):
        entry = self.random.choice(self.timeline.entries)
        amends = isinstance(entry.command, MoveItem) and self.random.random() < 0.5
        self.do(Correction(entry=entry.number, replacement=self.gift() if amends else None))

    def end_and_reopen(self):
        self.end()
        self.check()
        self.reopen()

    def next_session(self):
        self.end()
        self.start()

    def check(self):
        desk = Desk(self.gm, self.campaign, sessions.latest(self.campaign))
        holders = Holders(self.campaign, desk.state if desk.running else None)
        assert [each.total for each in holders.items] == [EACH * PEOPLE] * 2


@pytest.mark.parametrize("seed", range(6))
def test_the_total_of_each_item_never_changes(campaign, gm, seed):
    market, done = Market(campaign, gm, seed), Counter()
    moves = {
        "give": 10,
        "retry": 2,
        "arrive": 5,
        "leave": 1,
        "correct": 8,
        "end_and_reopen": 2,
        "next_session": 0.4,
    }
    for name in market.random.choices(list(moves), list(moves.values()), k=90):
        with suppress(Refused), committed():
            getattr(market, name)()
            done[name] += 1
        market.check()
    market.end()
    market.check()
    assert done.keys() >= moves.keys() - {"next_session", "leave"}


def test_an_arrival_stands_once_their_items_have_been_saved(campaign, gm):
    market = Market(campaign, gm, 0)
    first, _, late, _ = market.people
    with committed():
        arrival = bring_in(market.session, late, gm).entries[0].number
    market.do(MoveItem(by=who(first), target=who(late), item=market.items[0].pk, count=5))
    market.end_and_reopen()
    with pytest.raises(Refused) as refused:
        market.do(Correction(entry=arrival))
    assert refused.value.refusal.code is Code.CARRIED_BACK
