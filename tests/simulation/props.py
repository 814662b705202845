"""A prop, which knows only the API's schema and what its replies have held."""

import json
from collections import defaultdict

from tests.simulation.invariants import presses
from tests.simulation.pages import Request

API = "/api/v1/"
# Fields that take the id of something in a sheet.
LISTED_UNDER = {
    "skill": "skills",
    **dict.fromkeys(("other_skill", "second_skill", "target_skill", "target_second_skill"), "skills"),
    "weapon": "weapons",
    "item": "items",
    "pool": "pools",
}


class Prop:
    def __init__(self, person, token, network):
        self.person, self.name, self.network = person, person.name, network
        self.language = network.any_language()
        self.client, self.headers = network.new_client(), {"Authorization": f"Bearer {token}"}
        self.ids, self.paths = defaultdict(list), {}

    def addresses_to_compare(self):
        return [f"{API}entries"]

    def change_site(self, old, new):
        self.ids.clear()

    def take_turn(self):
        chance = self.network.chance
        self.paths = self.paths or self._get(f"{API}openapi.json")["paths"]
        self._note("characters", self._get(f"{API}characters"))
        path = chance.choice([path for path, methods in self.paths.items() if "get" in methods])
        self._note("", self._get(path.replace("{id}", self._character())))
        path = chance.choice([path for path, methods in self.paths.items() if "post" in methods])
        body = self.paths[path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        headers = self.headers | {"Idempotency-Key": self.network.new_key()}
        request = Request("POST", path, json=self._body(body), headers=headers, words="enters")
        if self.network.send(self, request).change and chance.random() < 0.5:
            presses.check_repeat(self.network.send(self, request))

    def _get(self, path):
        return json.loads(
            self.network.send(self, Request("GET", path, headers=self.headers, words="reads")).text
        )

    def _note(self, name, data):
        if isinstance(data, list):
            self.ids[name] = [
                each["id"] for each in data if isinstance(each, dict) and "id" in each
            ] or self.ids[name]
        elif isinstance(data, dict):
            for key, value in data.items():
                self._note(key, value)

    def _character(self):
        """Sometimes a guess, which may be someone hidden."""
        chance, everyone = self.network.chance, list(self.network.records.tables["character"])
        return chance.choice([*self.ids["characters"], *map(str, chance.choices(everyone, k=2))])

    def _body(self, schema):
        chance = self.network.chance
        schema = chance.choice(schema.get("anyOf", [schema]))
        wanted = (
            name
            for name in schema["properties"]
            if name in schema["required"] or name == "die" or chance.random() < 0.15
        )
        return {name: self._value(name, schema["properties"][name]) for name in wanted}

    def _value(self, name, schema):
        chance, typist = self.network.chance, self.person.typist
        if schema.get("type") == "array":
            return [self._value(name, schema["items"]) for _each in range(chance.randint(1, 2))]
        if "character’s id" in schema.get("description", "").replace("'", "’"):
            return self._character()
        if known := self.ids[LISTED_UNDER.get(name, name)]:
            return chance.choice(known)
        if "enum" in schema:
            return chance.choice(schema["enum"])
        if "anyOf" in schema:
            return "server"
        if schema["type"] == "integer":
            return typist.number(schema.get("minimum", 1), schema.get("maximum"))
        return chance.random() < 0.3 if schema["type"] == "boolean" else typist.text()
