"""The log says what happened, and not what was asked for."""

import pytest

from resolution.narration import gm
from resolution.play.attacks.rules import AdjustHealth
from resolution.play.death.rules import NarrativeDeath
from resolution.play.healing.rules import Admit
from resolution.play.traveller.rules import AskForTask, StopTask, Wound
from tests.resolution.support import games as t
from tests.resolution.support.games import BO, DEE, MECHANIC, SCOUT, hurt

ADMIT = Admit(by=DEE, target=BO)
ASK = AskForTask(who=(MECHANIC,), skill=t.ENGINEER.id, need=2)


def told(game, *commands):
    game.do(*commands)
    return gm.describe(game.timeline.entries[-1])


@pytest.mark.parametrize(
    ("commands", "sentence"),
    [
        ([hurt(BO), AdjustHealth(target=BO, amount=-1)], "Bo has no Health left to lose."),
        ([AdjustHealth(target=BO, amount=-9)], "Bo loses 4 Health."),
        ([hurt(BO, 1), AdjustHealth(target=BO, amount=3)], "Bo gains 1 Health."),
        ([hurt(BO, 2), ADMIT, t.treat(BO, 10)], "Dee treats Bo in medlab, healing 2."),
        (
            [hurt(BO, 1), ADMIT, t.first_aid(DEE, BO), t.treat(BO)],
            "Dee treats Bo in medlab, and finds nothing left to heal.",
        ),
    ],
)
def test_health_is_told_as_it_changed(commands, sentence):
    assert told(t.station(medlab_minutes=0), *commands).sentence == sentence


def test_points_that_a_wound_could_not_take_are_told():
    game, wound = t.ship(), Wound(target=SCOUT, points=(0, 0, 9))
    assert "END is at 0, so 2 points were not taken off." in told(game, wound).consequences
    assert str(told(game, wound)) == "Scout takes no wound. END is at 0, so 9 points were not taken off."


def test_a_task_stopped_before_any_roll_is_no_failure():
    telling = told(t.ship(), ASK, StopTask(task=f"3/{MECHANIC}"))
    assert (telling.sentence, telling.verdict) == ("Mechanic’s task at Engineer is called off.", None)


def test_a_death_ends_an_open_task():
    game = t.ship()
    assert "Mechanic’s open task ends." in told(game, ASK, NarrativeDeath(target=MECHANIC)).consequences
    assert game.state.tasks == {}


def test_each_who_is_asked_is_logged_with_their_own_terms():
    assert str(told(t.ship(), AskForTask(who=(MECHANIC, SCOUT), skill=t.VACC_SUIT.id))) == (
        "A roll of Vacc Suit is asked of Mechanic and Scout. "
        "Mechanic: 1 attempt at 5 or less on 2D6 (DEX 6, Skill-0 −1). "
        "Scout: 1 attempt at 8 or less on 3D6 (DEX 8, untrained)."
    )


def test_the_successes_needed_are_logged():
    assert told(t.ship(), ASK).arithmetic.endswith("needing 2 successes")
