"""A seeded evening of play: tests, brawls, healing, notes, calls, and the odd slip put right."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from uuid import uuid4

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Correction, Die
from resolution.engine.refusals import Refused
from resolution.play.attacks.rules import AdjustHealth, Attack, Hazard
from resolution.play.calls.rules import CallGm, TakeCall
from resolution.play.conditions.rules import AddCondition, ApplyDue, ClearCondition
from resolution.play.death.rules import DeclareKill, InterruptKill
from resolution.play.fights.rules import EndFight, EndRound, StartFight
from resolution.play.gear.rules import MoveGear
from resolution.play.healing.rules import Admit, FirstAid, Treat
from resolution.play.items.rules import ChangePool, MoveItem, UseItem
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest, SkillTest
from resolution.story.countdowns.rules import StartCountdown, StopCountdown
from resolution.story.notes.rules import Note

LENGTH = timedelta(hours=5)


class Script:
    def __init__(self, timeline, authors, entries):
        self.timeline, self.authors, self.entries = timeline, authors, entries
        self.dice = Random(entries)
        self.everyone = list(timeline.state.figures)

    def perform(self):
        """The timeline, played on to exactly `entries` lines."""
        scenes = {
            self.test: 36, self.scuffle: 8, self.heal: 22, self.brawl: 2, self.hazard: 2, self.note: 6,
            self.condition: 2, self.gear: 2, self.poll: 2, self.call: 3, self.countdown: 1, self.slip: 8,
            self.trade: 8, self.dose: 3, self.strain: 3, self.poison: 2,
        }  # fmt: skip
        # The first entry hurts, so that correcting it has consequences.
        self.hazard()
        while self.timeline.revision < self.entries - 2:
            self.dice.choices(list(scenes), list(scenes.values()))[0]()
            if self.entries - self.timeline.revision < 60:
                scenes = {self.test: 2, self.scuffle: 1, self.heal: 1}
        # It ends on a cliff: a clock is running, and a fight has begun.
        self.enter(StartCountdown(name="Reactor", seconds=3600, public=True))
        self.start_fight()
        return self.timeline

    def enter(self, command):
        """The entry's number, or None if the rules refuse it."""
        at = self.timeline.entries[0].at + LENGTH * self.timeline.revision / self.entries
        with suppress(Refused):
            self.timeline = self.timeline.with_command(
                command, at, self.dice.choice(self.authors), uuid4().hex
            )
            return self.timeline.revision

    @property
    def state(self):
        return self.timeline.state

    def any_figure(self):
        return self.dice.choice(self.everyone)

    def die(self):
        return Die(self.dice.randint(1, 10))

    def skill(self):
        return self.dice.choice(list(self.state.catalogue.skills))

    def attack(self, by, target):
        weapons = self.state.figures[by].sheet.weapons
        self.enter(Attack(by=by, target=target, weapon=weapons[0].id if weapons else None, die=self.die()))

    def test(self):
        self.enter(SkillTest(by=self.any_figure(), skill=self.skill(), die=self.die()))

    def scuffle(self):
        self.attack(*self.dice.sample(self.everyone, 2))

    def start_fight(self):
        standing = [who for who in self.everyone if self.state.figures[who].conscious]
        fighters = tuple(self.dice.sample(standing, min(6, len(standing))))
        sides = {who: ("Guards", "Raiders")[place % 2] for place, who in enumerate(fighters)}
        return self.enter(StartFight(name="Docking bay", fighters=fighters, sides=sides)), fighters

    def brawl(self):
        fight, fighters = self.start_fight()
        for number in range(1, self.dice.randint(2, 4)):
            for place, who in enumerate(fighters):
                self.attack(who, fighters[place - 1])
            self.enter(EndRound(fight=fight, round=number))
        self.enter(EndFight(fight=fight))
        for who in fighters:
            if self.enter(DeclareKill(by=self.any_figure(), target=who)):
                self.enter(InterruptKill(target=who))

    def hazard(self):
        self.enter(Hazard(victims=tuple(self.dice.sample(self.everyone, 3)), amount=2, cause="Fire"))

    def heal(self):
        """Whoever is worst off gets the next thing that can help."""
        patient = min(self.state.figures.values(), key=lambda figure: figure.health - figure.max_health)
        who, beds = patient.id, self.state.treatments
        care = [
            *(Treat(target=occupant, die=self.die()) for occupant in beds),
            FirstAid(by=self.any_figure(), target=who, die=self.die()),
            *([Admit(by=self.any_figure(), target=who)] if len(beds) < 3 else []),
            AdjustHealth(target=who, amount=3),
        ]
        any(map(self.enter, care))

    def note(self):
        self.enter(Note(text="Promised the ambassador an answer by midnight.", target=self.any_figure()))

    def condition(self):
        who = self.any_figure()
        if not self.enter(ClearCondition(target=who, name="Shaken")):
            self.enter(AddCondition(target=who, condition=FrozenCondition("Shaken", "You flinch.")))

    def gear(self):
        weapon = self.dice.choice(list(self.state.catalogue.weapons))
        self.enter(MoveGear(target=self.any_figure(), weapon=weapon))

    def named(self, part, name):
        return next(each for each in getattr(self.state.catalogue, part).values() if each.name == name)

    def trade(self):
        by, target = self.dice.sample(self.everyone, 2)
        self.enter(MoveItem(by=by, target=target, item=self.named("items", "Credits").id, count=25))

    def dose(self):
        patient = min(self.state.figures.values(), key=lambda figure: figure.health - figure.max_health)
        self.enter(UseItem(by=self.any_figure(), target=patient.id, item=self.named("items", "Stim pack").id))

    def strain(self):
        self.enter(ChangePool(target=self.any_figure(), pool=self.named("pools", "Willpower").id, amount=-1))

    def poison(self):
        self.enter(ApplyDue())
        condition = self.named("conditions", self.dice.choice(["Dazed", "Poisoned"])).condition
        self.enter(AddCondition(target=self.any_figure(), condition=condition))

    def poll(self):
        asked = tuple(self.dice.sample(self.everyone, 4))
        if request := self.enter(AskForRoll(who=asked, skill=self.skill())):
            for who in asked:
                self.enter(Answer(request=request, by=who, die=self.die()))
            self.enter(CloseRequest(request=request))

    def call(self):
        if call := self.enter(CallGm(by=self.any_figure(), player=0, where="The bar")):
            self.enter(TakeCall(call=call))

    def countdown(self):
        self.enter(StopCountdown(countdown=self.enter(StartCountdown(name="Air", seconds=60))))

    def slip(self):
        """A recent roll was misheard, or never happened."""
        line = self.dice.choice(self.timeline.entries[-20:])
        if isinstance(line.command, Attack | SkillTest):
            amended = line.command.with_changes(die=self.die())
            self.enter(Correction(entry=line.number, replacement=self.dice.choice([amended, None])))
