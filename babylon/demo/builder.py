"""Helpers that a demo's script uses to create its characters and play its session."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import time, timedelta
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from characters.campaigns.edits import after_edit
from characters.campaigns.starting_points import STARTING_POINTS
from characters.catalogue import factions, samples
from characters.models import Campaign, Character
from resolution.engine.commands import Command, FigureId
from resolution.engine.state import figure_id
from resolution.journal import journal, sessions
from resolution.models import Handout, Scene
from resolution.models.picks import Pick, PickKind
from resolution.story.messages import sending
from resolution.story.messages.recipients import OutgoingMessage


class DemoBuilder:
    def __init__(self, rules: str) -> None:
        self.gm = User.objects.create_superuser("demo")
        self.campaign = Campaign.objects.create(
            name="Demo",
            self_service=True,
            time_zone=settings.LOCAL_TIME_ZONE,
            **STARTING_POINTS[rules].fields,
        )
        self.campaign.members.create(user=self.gm)
        samples.stock(self.campaign)
        self.skills = {skill.name: skill.pk for skill in self.campaign.skills.all()}
        self.weapons = {weapon.name: weapon.pk for weapon in self.campaign.weapons.all()}
        samples.stock_supplies(self.campaign)
        self.items = {item.name: item.pk for item in self.campaign.items.all()}
        self.conditions = {each.name: each.freeze().condition for each in self.campaign.conditions.all()}
        self.characters: dict[str, Character] = {}
        self._now = timezone.now()

    def name_campaign(self, name: str) -> None:
        self.campaign.name = name
        self.campaign.save()

    def add_character(
        self, name: str, skills: str, kit: str = "", *, npc: bool = False, faction: str = "", **fields: Any
    ) -> Character:
        """`skills` is like "Melee 2, Piloting 1". `kit` lists weapons, armour and merits by name."""
        campaign, held = self.campaign, kit.split(", ")
        character = self.characters[name] = campaign.characters.create(
            name=name,
            kind=Character.Kind.NPC if npc else Character.Kind.PC,
            player=None if npc else campaign.players.create(name=f"Player {len(self.characters) + 1}"),
            faction=factions.get_or_create(campaign, faction),
            armour=campaign.armour.filter(name__in=held).first(),
            **fields,
        )
        for skill, _, level in (each.rpartition(" ") for each in skills.split(", ")):
            character.levels.create(skill_id=self.skills[skill], level=int(level))
        character.weapons.set(campaign.weapons.filter(name__in=held))
        for merit in campaign.merits.filter(name__in=held):
            character.held_merits.create(merit=merit)
        return character

    def give_supplies(self, name: str, amounts: Mapping[str, int]) -> None:
        """Items and pools, by name."""
        character = self.characters[name]
        for item in self.campaign.items.filter(name__in=amounts):
            character.held_items.create(item=item, count=amounts[item.name])
        for pool in self.campaign.pools.filter(name__in=amounts):
            character.held_pools.create(pool=pool, maximum=amounts[pool.name])

    def pick(self, name: str) -> Pick:
        """The character of that name, or else the faction."""
        if name in self.characters:
            return Pick(PickKind.CHARACTER, name, self.characters[name].pk)
        return Pick.for_faction(self.campaign.factions.get(name=name).pk, name)

    def add_handout(self, title: str, text: str, *to: Pick, **fields: Any) -> Handout:
        handout = self.campaign.handouts.create(title=title, text=text, **fields)
        for pick in to:
            handout.addressees.create(**asdict(pick))
        return handout

    def add_scene(self, title: str, in_minutes: int, *handouts: Handout, **fields: Any) -> Scene:
        at = (self._now + timedelta(minutes=in_minutes)).astimezone(ZoneInfo(self.campaign.time_zone))
        scene = self.campaign.scenes.create(title=title, time=time(at.hour, at.minute), **fields)
        for handout in handouts:
            scene.handouts.create(handout=handout, title=handout.title)
        return scene

    def send_handout(self, handout: Handout) -> None:
        sending.send(self.campaign, OutgoingMessage(handout.picks, handout=handout), self.gm, uuid4().hex)

    def figure_id(self, name: str) -> FigureId:
        return figure_id(self.characters[name].pk)

    def start_session(self, minutes_ago: float, *, without: tuple[str, ...] = ()) -> None:
        after_edit(self.campaign, self.gm)
        present = [character.pk for name, character in self.characters.items() if name not in without]
        at = self._now - timedelta(minutes=minutes_ago)
        self.session = sessions.start(self.campaign, self.gm, uuid4().hex, present, at=at)

    def record(self, minutes_ago: float, command: Command) -> int:
        """Enter the command in the journal, and return the entry's number."""
        at = self._now - timedelta(minutes=minutes_ago)
        journal.record_each(self.session, lambda timeline: [command], self.gm, uuid4().hex, at=at)
        return self.session.revision
