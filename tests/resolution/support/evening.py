import html
import re
import tomllib
from uuid import uuid4

from django.urls import reverse
from django.utils.html import strip_tags

from resolution.engine.commands import Die
from resolution.journal import journal, sessions
from tests.scenarios.rows import ScenarioRows
from tests.support.clients import signed_in
from tests.support.factories import MemberFactory

STATION = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
weapons.Knife = { skill = "Melee", damage = 2 }
armour.Vest = { defence = 1 }
merits."Ace Pilot" = { turns_failure = "Piloting", uses = 1 }
merits."Dead Eye" = { damage_bonus = { Ranged = 1 }, skill_bonus = { Ranged = 1 } }
merits.Hunch = { uses = 1 }
characters.Ana.skills = { Ranged = 2, Piloting = 3 }
characters.Ana.weapons = ["Pistol"]
characters.Ana.merits = ["Ace Pilot", "Hunch"]
characters.Bo = { armour = "Vest", skills = { Ranged = 1 }, weapons = ["Pistol"], merits = ["Dead Eye"] }
characters."Zoë" = { skills = { Medicine = 3 } }
characters.Thug = { kind = "npc", health = 2, skills = { Melee = 1 }, weapons = ["Knife"] }
"""

SHIP = """
rules = "traveller"
skills.Engineer = { attribute = "INT", untrained = false }
skills.Bribery = { attribute = "SOC", untrained = true }
skills.Pilot = { attribute = "DEX", untrained = false }
skills."Vacc Suit" = { attribute = "DEX", untrained = true }
characters.Orla = { upp = "777B77", skills = { Engineer = 2, "Vacc Suit" = 0 } }
"""


def words(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def hidden_value(response, name):
    return re.search(f'name="{name}" value="([^"]*)"', response.text)[1]


class Evening:
    """A running session, and its GM's browser. In a tap's fields, names stand for ids."""

    def __init__(self, scenario):
        self.table = ScenarioRows(tomllib.loads(scenario))
        self.campaign = self.table.campaign
        self.gm, colleague = (MemberFactory(campaign=self.campaign).user for _ in range(2))
        self.client, self.colleague = signed_in(self.gm), signed_in(colleague)
        cast = [character.pk for character in self.table.characters.values()]
        self.session = sessions.start(self.campaign, self.gm, uuid4().hex, cast)

    @property
    def timeline(self):
        self.session.refresh_from_db()
        return journal.read(self.session)

    @property
    def state(self):
        return self.timeline.state

    def figure(self, name):
        return next(figure for figure in self.state.figures.values() if figure.name == name)

    def url(self, route, *arguments):
        return reverse(route, args=[self.campaign.public_id, *arguments])

    def page(self, route, *arguments, **query):
        return self.client.get(self.url(route, *arguments), self._ids(query))

    def open(self, path="", *, in_fight=None, **fields):
        return self.client.get(self._panel(path, in_fight), self._ids(fields))

    def tap(self, path, *, client=None, in_fight=None, status=200, **fields):
        data = {"key": uuid4().hex, **self._ids(fields)}
        response = (client or self.client).post(self._panel(path, in_fight), data)
        assert response.status_code == status, words(response)
        return response

    def _panel(self, path, fight):
        return self.url("panel", self.session.number, *([fight] if fight else [])) + (
            f"{path}/" if path else ""
        )

    def _ids(self, fields):
        table = self.table
        rows = table.skills | table.weapons | table.armour | table.merits | table.items | table.pools
        rows |= table.conditions
        known = {name: row.pk for name, row in rows.items()} | {
            f.name: f.id for f in self.state.figures.values()
        }
        literal = ("name", "text")
        return {
            field: value if field in literal
            else [known.get(each, each) for each in value] if isinstance(value, list)
            else known.get(value, value)
            for field, value in fields.items()
        }  # fmt: skip


HIT = Die(10)


def play(evening, *commands):
    """Enter them as the GM, and return the last one's number."""
    for command in commands:
        journal.record(evening.session, command, evening.gm, uuid4().hex)
    return evening.session.revision


def ids(evening, *names):
    return [evening.figure(name).id for name in names]


def end(evening):
    sessions.end(evening.session, evening.gm, uuid4().hex)


def next_session(evening, *names):
    end(evening)
    cast = [evening.table.characters[name].pk for name in names]
    evening.session = sessions.start(evening.campaign, evening.gm, uuid4().hex, cast)
