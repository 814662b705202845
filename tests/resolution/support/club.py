"""A campaign with factions and phones, for the tests of messages and scenes."""

import io
from uuid import uuid4

from PIL import Image

from characters.players import player_links
from resolution.journal import sessions
from tests.resolution.support.evening import Evening, words
from tests.resolution.support.stored_session import phone_of
from tests.support.factories import join_faction

CLUB = """
weapons.Rifle = { skill = "Ranged", damage = 3 }
merits.Hunch = { uses = 1 }
items.Key = {}
characters.Ana = { skills = { Ranged = 2, Medicine = 2 }, weapons = ["Rifle"], items = { Key = 1 } }
characters.Bo = { skills = { Medicine = 1 }, merits = ["Hunch"] }
characters.Cy = {}
characters.Raider = { kind = "npc", skills = { Ranged = 2 }, weapons = ["Rifle"] }
characters.Boss = { kind = "npc" }
"""


def photo(size=(3000, 1500)):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), "PNG")
    file.name = "map.png"
    file.seek(0)
    return file


class Club(Evening):
    """Ana and Bo are Crew."""

    def __init__(self, scenario=CLUB):
        super().__init__(scenario)
        self.rows = self.table.characters
        if crew := self.campaign.characters.filter(name__in=["Ana", "Bo"]):
            join_faction(crew, "Crew")
        self.phones = {
            name: phone_of(player_links.ensure_player(row))
            for name, row in self.rows.items()
            if row.kind == "pc"
        }
        self.end()
        self.start()

    def start(self, *names):
        cast = [row.pk for name, row in self.rows.items() if name in (names or self.phones)]
        self.session = sessions.start(self.campaign, self.gm, uuid4().hex, cast)

    def end(self):
        sessions.end(self.session, self.gm, uuid4().hex)

    def post(self, route, *arguments, status=302, **data):
        response = self.client.post(self.url(route, *arguments), {"key": uuid4().hex, **data})
        assert response.status_code == status, words(response)
        return response

    def undo(self):
        return self.tap("undo", entry=self.timeline.revision)

    def value(self, name):
        """Of a form's choice of a character, a faction or everyone."""
        if name in self.rows:
            return f"character:{self.rows[name].pk}"
        return "everyone:" if name == "everyone" else f"faction:{self.campaign.factions.get(name=name).pk}"

    def to(self, *names):
        return {
            "characters": [self.value(name) for name in names if name in self.rows],
            "groups": [self.value(name) for name in names if name not in self.rows],
        }

    def handout_data(self, title, *to, parts=(), **fields):
        return {"title": title, "text": f"Text of {title}", **self.to(*to), **rows("parts", parts), **fields}

    def write(self, title, *to, **fields):
        self.post("new-handout", **self.handout_data(title, *to, **fields))
        return self.campaign.handouts.get(title=title)

    def scene_data(self, title, *roles, **fields):
        named = [{**role, "who": self.value(role["who"])} for role in roles]
        return {"title": title, **rows("roles", named), **fields}

    def plan(self, title, *roles, **fields):
        self.post("scene", **self.scene_data(title, *roles, **fields))
        return self.campaign.scenes.get(title=title)

    def sheet(self, name):
        return words(self.phones[name].get(self.url("phone")))

    def reads(self, name):
        """All that the player finds by opening every message in their list."""
        phone = self.phones[name]
        listed = phone.get(self.url("phone-messages")).context["page"]
        return " ".join(words(phone.post(self.url("phone-open", each.pk), follow=True)) for each in listed)

    def scan(self, name, code):
        data = {"code": code, "character": self.rows[name].pk}
        return words(self.phones[name].post(self.url("phone-tag"), data, follow=True))

    def who_reads(self, text):
        return {name for name in self.phones if text in self.reads(name)}


def rows(prefix, values):
    cells = {f"{prefix}-{n}-{name}": value for n, row in enumerate(values) for name, value in row.items()}
    return {f"{prefix}-TOTAL_FORMS": len(values), f"{prefix}-INITIAL_FORMS": 0, **cells}


def parts_in(page):
    return {part for part in ("Text of Crate", "A pulse", "A bad feeling", "It opens") if part in page}
