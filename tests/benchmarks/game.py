"""A staged campaign, as a client of the real server knows it."""

import json
from dataclasses import dataclass

# Django asks only that the cookie and the header agree.
CSRF = "c" * 32


def backstage(server, function, *arguments):
    """Call a function of `stage` on the server's data."""
    call = f"campaigns.{function}(*{arguments!r})"
    return json.loads(
        server.python(f"import json\nfrom tests.benchmarks import campaigns\nprint(json.dumps({call}))")
    )


@dataclass
class Game:
    id: str
    gms: list
    players: dict
    """By the id of their character."""
    weapons: dict
    skills: list
    free: list
    """The PCs who are conscious and in no fight."""
    fights: dict

    @classmethod
    def staged(cls, server, name, characters, entries=0):
        return cls(**backstage(server, "build", name, characters, entries))

    @property
    def desk(self):
        return f"/c/{self.id}/"

    @property
    def panel(self):
        return f"{self.desk}sessions/1/panel/"

    @property
    def phone(self):
        return f"{self.desk}phone/"

    def as_gm(self, number=0):
        return _headers(f"sessionid={self.gms[number]['session']}")

    def as_player(self, who):
        return _headers(f"phone={self.players[who]['phone']}")


def _headers(cookie):
    return {"Cookie": f"{cookie}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
