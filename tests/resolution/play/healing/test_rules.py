import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.refusals import Code
from resolution.play.attacks.rules import AdjustHealth
from resolution.play.cast.rules import Leave
from resolution.play.conditions.rules import AddCondition, ClearCondition
from resolution.play.death.rules import NarrativeDeath
from resolution.play.healing.rules import AbandonTreatment, Admit, ChangeDoctor
from tests.resolution.support.games import ANA, BO, CY, DEE, first_aid, hurt, station, treat

ADMIT = Admit(by=DEE, target=CY)


@pytest.mark.parametrize(
    ("counts", "face", "health", "used"),
    [(True, 3, 0, True), (False, 3, 0, False), (False, 4, 1, True), (True, 10, 1, True)],
)
def test_first_aid_heals_1_and_uses_the_patients_one_treatment(counts, face, health, used):
    game = station(failed_first_aid_counts=counts)
    assert game.do(hurt(CY), first_aid(DEE, CY, face)).amount == health
    assert (game[CY].health, game[CY].first_aid_used, game[DEE].first_aid_used) == (health, used, False)


@pytest.mark.parametrize(("face", "modifier", "health"), [(3, 0, 0), (3, 1, 2), (4, 0, 2), (10, 0, 3)])
def test_medlab_heals_after_its_wait_and_the_roll_ends_it(face, modifier, health):
    game = station()
    game.do(hurt(CY), ADMIT)
    game.wait(minutes=9, seconds=59)
    assert game.refusal(treat(CY)) is Code.TOO_SOON
    game.wait(seconds=1)
    game.do(treat(CY, face, modifier=modifier))
    assert (game[CY].health, game[CY].first_aid_used, game.state.treatments) == (health, False, {})


def test_a_new_doctor_keeps_the_wait_and_rolls_with_their_own_skill():
    game = station(medlab_minutes=2)
    game.do(hurt(CY), ADMIT)
    game.wait(minutes=2)
    outcome = game.do(ChangeDoctor(by=ANA, target=CY), treat(CY, 9))
    assert (outcome.actor, outcome.roll.check.target, game[CY].health) == (ANA, 10, 0)


@pytest.mark.parametrize(
    ("then", "ends"),
    [
        (AbandonTreatment(target=CY), True),
        (NarrativeDeath(target=CY), True),
        (NarrativeDeath(target=DEE), False),
        (AdjustHealth(target=CY, amount=9), False),
        (Leave(target=CY), False),
        (first_aid(BO, CY), False),
    ],
)
def test_what_ends_a_treatment(then, ends):
    game = station()
    game.do(hurt(CY), hurt(ANA), ADMIT, Admit(by=DEE, target=ANA), then)
    assert set(game.state.treatments) == ({ANA} if ends else {ANA, CY})


def test_only_a_condition_that_resists_stops_treatment_and_one_of_the_same_name_replaces_it():
    game = station()
    conditions = (
        FrozenCondition("Limp"),
        FrozenCondition("Plague", resists_treatment=True),
        FrozenCondition("PLAGUE"),
    )
    game.do(hurt(CY), *(AddCondition(target=CY, condition=each) for each in conditions), first_aid(DEE, CY))
    assert game[CY].sheet.conditions == conditions[::2]
    game.do(ClearCondition(target=CY, name="Limp"))
    assert game[CY].sheet.conditions == conditions[2:]
