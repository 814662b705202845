import pytest
from django.db import IntegrityError

from characters.xp import ledger
from tests.support.factories import CharacterFactory


def test_an_occasion_awards_each_character_once(campaign, gm):
    early, late = CharacterFactory.create_batch(2, campaign=campaign)
    assert ledger.award([early, early], 3, "session:1", "Session 1", gm) == 1
    assert ledger.award([early, late], 2, "session:1", "Session 1", gm) == 1
    assert ledger.awarded(campaign, "session:1") == {early.pk: 3, late.pk: 2}
    assert ledger.award([early], 1, "session:2", "Session 2", gm) == 1
    assert (ledger.balance(early), ledger.balance(late)) == (4, 2)


def test_the_database_refuses_a_second_award(campaign, gm):
    character = CharacterFactory(campaign=campaign)
    ledger.award([character], 3, "session:1", "", gm)
    with pytest.raises(IntegrityError):
        character.xp_lines.create(kind="award", amount=3, occasion="session:1")


def test_another_campaigns_awards_are_its_own(campaign, other_campaign, gm):
    ledger.award([CharacterFactory(campaign=other_campaign)], 3, "session:1", "", gm)
    assert ledger.awarded(campaign, "session:1") == {}
