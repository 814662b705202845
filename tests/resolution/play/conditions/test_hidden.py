"""Twins differ only by a hidden condition. Their phones differ only where the result does."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Die
from resolution.play.conditions.rules import AddCondition
from resolution.play.skills.rules import AskForRoll, SkillTest
from resolution.play.traveller.rules import AskForTask
from tests.resolution.support.evening import words
from tests.resolution.support.stored_session import StoredSession, key, phone_of, who
from tests.support.factories import (
    CampaignFactory,
    CharacterFactory,
    MeritFactory,
    PlayerFactory,
    SkillFactory,
)

CURSE = FrozenCondition("Curse", visible=False, modifier=-2)
IDS = re.compile(
    r'(?<=name="as" value=")\d+|(?<=as=)\d+|(?<=/)\d+|(?<=failure-)\d+|(?<=entry" value=")\d+|(?<="player)\d+'
)
CHANGING = re.compile(r'(?<=csrfmiddlewaretoken" value=")\w+|\d\d:\d\d')


class Twins(StoredSession):
    """The first is well, and the second is cursed."""

    def __init__(self, campaign, gm, curse=CURSE):
        self.skill, self.lesser = (
            SkillFactory(campaign=campaign, name=name, attribute="DEX") for name in ("Piloting", "Lore")
        )
        self.luck = MeritFactory(
            campaign=campaign, name="Luck", uses=9, effects=[{"kind": "turns_failure", "skill": self.skill}]
        )
        self.twins = [
            CharacterFactory(
                campaign=campaign,
                player=PlayerFactory(campaign=campaign),
                skills={"Piloting": 2, "Lore": 1},
                merits=[self.luck],
            )
            for _ in range(2)
        ]
        self.both = tuple(map(who, self.twins))
        self.phones = [phone_of(twin.player) for twin in self.twins]
        super().__init__(campaign, gm)
        self.do(AddCondition(target=self.both[1], condition=curse))

    def _plain(self, html):
        for twin in self.twins:
            html = html.replace(twin.name, "Twin")
        html = re.sub(r'<span class="avatar.*?</span>', "", html)
        return CHANGING.sub("", IDS.sub("", html))

    def pages(self, route="phone"):
        address = reverse(route, args=[self.campaign.public_id])
        return [self._plain(phone.get(address).text.partition("<main")[2]) for phone in self.phones]

    def tap(self, action, **data):
        """Each twin taps. "{who}" in a value is their own id."""
        address = reverse("phone-tap", args=[self.campaign.public_id, 1, action])
        return [
            words(phone.post(address, {"key": key(), **{k: str(v).format(who=me) for k, v in data.items()}}))
            for phone, me in zip(self.phones, self.both, strict=True)
        ]

    def assert_alike(self):
        for route in ("phone", "phone-log"):
            well, cursed = self.pages(route)
            assert well == cursed


@pytest.fixture
def twins(campaign, gm):
    return Twins(campaign, gm)


@pytest.mark.parametrize(("face", "result"), [(1, "failure"), (3, "failure"), (6, "success"), (9, "success")])
def test_the_same_result_makes_the_same_phone(twins, face, result):
    request = twins.do(AskForRoll(who=twins.both, skill=twins.skill.pk))
    twins.assert_alike()
    replies = twins.tap("answer", request=request, die=face)
    assert replies == [f"Piloting: {result}, on a roll of {face}. OK"] * 2
    twins.assert_alike()
    assert ("Succeed instead, with" in twins.pages()[1]) == (result == "failure")


def test_a_turned_failure_reads_the_same(twins):
    for me in twins.both:
        twins.do(SkillTest(by=me, skill=twins.skill.pk, die=Die(2), merit=str(twins.luck.pk)))
    twins.assert_alike()
    assert "Piloting: a failure made a success by Luck." in twins.pages()[1]


@pytest.mark.parametrize("modifier", [-20, -2, 2, 20])
def test_no_face_promises_what_its_roll_does_not_give(campaign, gm, modifier):
    twins = Twins(campaign, gm, replace(CURSE, modifier=modifier))
    twins.do(AskForRoll(who=twins.both, skill=twins.skill.pk))
    page = twins.pages()[1]
    labels = re.findall(r"<b>(\d+)</b> <small>(\w*)</small>", page)
    assert len(labels) == 10
    assert [each for each in labels if each[1]] == [("1", "failure"), ("10", "success")]
    assert "From your sheet alone, your chance with <bdi>Piloting</bdi> is <b>70%</b>." in page


def test_without_naturals_no_face_is_certain(gm):
    twins = Twins(CampaignFactory(naturals=False), gm)
    twins.do(AskForRoll(who=twins.both, skill=twins.skill.pk))
    assert re.findall(r"</b> <small>(\w*)</small>\s*</button>", twins.pages()[1]) == [""] * 10


def test_with_no_dice(gm):
    twins = Twins(CampaignFactory(dice="none"), gm)
    for me in twins.both:
        twins.do(SkillTest(by=me, skill=twins.skill.pk, die=Die(0), against=9))
    twins.assert_alike()
    assert "Piloting: failure." in twins.pages()[0]


@pytest.mark.parametrize(("by_sheet", "rolled"), [(True, "Piloting"), (False, "Lore")])
def test_the_skill_that_the_phone_named_is_rolled(campaign, gm, by_sheet, rolled):
    """The curse makes both skills hopeless. An older request must still replay as it did."""
    twins = Twins(campaign, gm)
    twins.luck.effects.all().delete()
    twins.edit(twins.luck)
    terms = {"skill": twins.lesser.pk, "other_skill": twins.skill.pk, "against": 10}
    request = twins.do(AskForRoll(who=twins.both, **terms, chooses_by_sheet=by_sheet))
    assert "your chance with <bdi>Piloting</bdi>" in twins.pages()[1]
    assert twins.tap("answer", request=request, die=2)[1].startswith(f"{rolled}: failure")


@pytest.mark.parametrize("rolls", [(12, 12), (2, 12), (12, 2), (2, 2)])
def test_a_traveller_task_looks_the_same_at_every_step(gm, rolls):
    twins = Twins(CampaignFactory(rules="traveller"), gm)
    asked = twins.do(AskForTask(who=twins.both, skill=twins.skill.pk))
    for rolled, total in enumerate(rolls):
        twins.assert_alike()
        page = twins.pages()[1]
        assert re.findall(r"</b> <small>(\w*)</small>\s*</button>", page) == [""] * 11
        assert "From your sheet alone" in page
        well, cursed = twins.tap("attempt", task=f"{asked}/{{who}}", rolled=rolled, die=total)
        assert well == cursed
    twins.assert_alike()
    assert f"You rolled {rolls[0]} and {rolls[1]}" in cursed


def test_an_attempt_that_the_curse_spoils_is_not_ticked(gm):
    twins = Twins(CampaignFactory(rules="traveller"), gm)
    asked = twins.do(AskForTask(who=twins.both, skill=twins.skill.pk))
    twins.tap("attempt", task=f"{asked}/{{who}}", rolled=0, die=7)
    well, cursed = (" ".join(page.split()) for page in twins.pages())
    assert ("1 success, 1 needed" in well, "0 successes, 1 needed" in cursed) == (True, True)
    assert "✓" not in well + cursed
