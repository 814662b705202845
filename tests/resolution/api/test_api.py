import json
import re

import pytest
from django.test import Client

from characters.accounts import members
from characters.models import Prop
from resolution import systems
from resolution.journal import journal
from tests.resolution.support.club import CLUB, Club
from tests.resolution.support.evening import SHIP, words


class Device:
    def __init__(self, club, *actions, reads_secrets=True, overrules=False):
        self.club = club
        actions = list(actions or systems.for_campaign(club.campaign).actions)
        self.prop = Prop(
            campaign=club.campaign,
            name="Reactor",
            made_by=club.gm,
            actions=actions,
            reads_secrets=reads_secrets,
            overrules=overrules,
        )
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.prop.issue()}"}
        )

    def get(self, route, status=200, **query):
        reply = self.client.get(f"/api/v1/{route}", query)
        assert reply.status_code == status, reply.text
        return reply.json()

    def post(self, action, status=200, key=None, body=None, **fields):
        body = body or json.dumps(self.club._ids(fields))
        headers = {"Idempotency-Key": key} if key else {}
        reply = self.client.post(f"/api/v1/actions/{action}", body, "application/json", headers=headers)
        assert reply.status_code == status, reply.text
        return reply.json()


@pytest.fixture
def device(club):
    return Device(club)


def test_characters(club, device):
    ana = club.figure("Ana")
    club.tap("leave", target="Cy")
    listed = device.get("characters")
    assert listed[0] == {"id": ana.id, "name": "Ana", "badge": 1, "health": 4, "state": "conscious"}
    assert [each["name"] for each in listed] == ["Ana", "Bo"]
    sheet = device.get(f"characters/{ana.id}")
    held = {(each["name"], each["amount"]) for part in ("skills", "weapons", "items") for each in sheet[part]}
    assert (sheet["defence"], held) == (6, {("Ranged", 2), ("Medicine", 2), ("Rifle", 3), ("Key", 1)})
    club.end()
    assert (device.get("characters"), device.get(f"characters/{ana.id}", 404)["code"]) == ([], "not_present")
    assert device.post("note", 409, text="Late")["code"] == "session_ended"


def test_traveller(db):
    device = Device(Club(SHIP))
    orla = device.get("characters")[0]
    before = device.get(f"characters/{orla['id']}")["attributes"]["STR"]
    device.post("wound", target=orla["id"], str_points=2)
    assert (orla["health"], device.get(f"characters/{orla['id']}")["attributes"]["STR"]) == (None, before - 2)
    assert device.post("hazard", 404)["code"] == "no_such_action"


def test_the_log_names_the_prop_for_good_and_any_gm_undoes_its_whole_tap(club, device):
    before = club.state
    made = device.post("pay", who=["Ana", "Bo"], item="Key")["entries"]
    assert [(each["author"], each["data"]["count"]) for each in made] == [("Reactor (prop)", 1)] * 2
    club.post("revoke-prop", device.prop.pk)
    journal.clear_cache()
    device.get("characters", 401)
    page = club.page("log")
    assert "Reactor (prop)" in words(page)
    assert f"entries/{made[0]['number']}/strike/?undo=1" in page.text
    club.tap(f"entries/{made[0]['number']}/strike", undo=1, client=club.colleague)
    assert club.state == before


def test_a_key_applies_once(club, device):
    replies = [device.post("hazard", key="one", victims=["Bo"], amount=1) for _ in range(2)]
    assert ([each["repeated"] for each in replies], club.figure("Bo").health) == ([False, True], 3)
    reused = device.post("hazard", 409, key="one", victims=["Bo"], amount=2)
    assert (reused["code"], "Idempotency-Key" in reused["message"]) == ("key_reused", True)
    Device(club).post("hazard", key="one", victims=["Bo"], amount=1)
    device.post("hazard", victims=["Bo"])
    assert club.figure("Bo").health == 1
    club.end()
    assert device.post("hazard", key="one", victims=["Bo"], amount=1)["repeated"]
    club.start()
    device.post("hazard", 409, key="one", victims=["Bo"], amount=1)


def test_only_ticked_actions_and_no_pcs_death(db):
    club = Club("settings = { bleed_minutes = 1 }" + CLUB)
    device = Device(club, overrules=True)
    assert Device(club, "note").post("hazard", 403, victims=["Bo"])["code"] == "not_allowed"
    device.post("bring-in", cast=[club.rows["Boss"].pk])
    device.post("hazard", victims=["Bo", "Boss"], amount=9)
    device.post("declare", by="Ana", target="Bo")
    for action, more in (
        ("confirm", {}),
        ("death", {"cause": "x"}),
        ("bleed-out", {"overrule": ["too_soon"]}),
    ):
        for target in ("Bo", f" {club.figure('Bo').id} "):
            assert device.post(action, 403, target=target, **more)["code"] == "gm_only"
    device.post("death", target="Boss", cause="Vented")
    assert device.post("adjust", 409, target="Boss", amount=1)["code"] == "target_dead"


def test_every_form_that_makes_a_death_says_so(club):
    forms = {form for system in systems.SYSTEMS.values() for form in system.actions.values()}
    of_death = {
        form.slug for form in forms if hasattr(form, "command_class") and form.command_class.topic == "death"
    }
    assert {form.slug for form in forms if form.confirms_death} == of_death - {"declare", "interrupt", "fate"}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"victims": ["1"], "amount": 100}', "amount"),
        ('{"victims": ["1"], "amount": [1, 2]}', "amount"),
        ('{"amount": 1}', "victims"),
        ('{"victims": ["1"], "secret": 0}', "secret"),
        ('{"victims": ["1"], "seen": 1}', "seen"),
        ('{"victims": ["1"], "cause": "\\ud800"}', None),
        ('{"victims": {"a": 1}}', None),
        ("[" * 5000, None),
        ("victims=1", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_says_what_is_wrong(device, body, field):
    assert list(device.post("hazard", 422, body=body)["fields"]) == [field] * bool(field)


def test_a_whole_number_may_have_a_decimal_point(club, device):
    device.post("hazard", body=json.dumps({"victims": [club.figure("Bo").id], "amount": 1.0}))
    assert club.figure("Bo").health == 3


def test_a_mistyped_route_points_to_the_schema(device):
    for route in ("", "characters/", "people"):
        assert "/api/v1/openapi.json" in device.get(route, 404)["message"]
    assert device.post("", 404)["code"] == "no_such_route"


def test_false_is_false_and_what_is_left_out_takes_its_default(club, device):
    device.post("condition", target="Bo", name="Curse", visible=False)
    device.post("condition", target="Bo", name="Limp")
    assert [each.visible for each in club.figure("Bo").sheet.conditions] == [False, True]
    assert device.post("test", by="Ana", skill="Ranged", die=4)["entries"][0]["verdict"] == "success"


def test_entries_are_paged_and_follow_the_session(club, device, monkeypatch):
    monkeypatch.setattr("resolution.api.routes.ENTRIES_TO_A_PAGE", 2)
    club.tap("attack", by="Ana", target="Bo", weapon="Rifle", die=7)
    club.undo()
    first = device.get("entries")
    assert (first["session"], first["next"], first["more"]) == (2, 2, True)
    attack, undo = (second := device.get("entries", after=2, session=2))["entries"]
    assert (attack["stands"], undo["corrects"], second["next"], second["more"]) == (False, 3, 4, False)
    assert attack["words"].startswith("Ana hits Bo with Rifle for 3.")
    hurt = {"what": "health", "who": club.figure("Bo").id, "before": 4, "after": 1}
    assert attack["events"] == [hurt | {"attribute": "", "thing": None}]
    assert device.get("entries", after=4)["entries"] == []
    assert device.get("entries", after=4, session=1)["entries"][0]["number"] == 1
    assert list(device.get("entries", 422, after=-1)["fields"]) == ["after"]


def test_a_public_token_reads_no_secret(club, device):
    public = Device(club, reads_secrets=False)
    club.tap("bring-in", cast=club.rows["Boss"].pk, hidden="on")
    club.tap("condition", target="Bo", name="Xcurse", resists_treatment="on", damage=1, every=1, filled=1)
    club.tap("hazard", victims=["Bo"], amount=1, cause="Xcause")
    club.tap("attack", by="Boss", target="Ana", die=10)
    club.tap("note", text="Xnote")
    club.undo()
    club.tap("tell", who=["Bo"], handout=club.write("Xhandout").pk)
    club.tap("countdown", name="Xbomb")
    club.tap("death", target="Cy", cause="Xcause")
    boss, bo = club.figure("Boss").id, club.figure("Bo").id

    def read(token):
        return [
            token.get("characters"),
            token.get(f"characters/{bo}"),
            token.get("entries"),
            token.get("catalogue"),
        ]

    secrets = re.compile("Boss|X[a-z]+|narrative")
    assert len(set(secrets.findall(str(read(device))))) == 7
    replies = [
        *read(public),
        public.get(f"characters/{boss}", 404),
        public.post("hazard", 409, victims=[boss]),
        public.post("first-aid", 409, by="Ana", target="Bo", die=9),
        public.post("test", by="Bo", skill="Medicine", die=9),
    ]
    assert secrets.findall(str(replies)) == []
    assert [each["words"] for each in public.get("entries")["entries"]] == ["Cy dies."]


def test_a_token_is_for_its_own_campaign(club, device):
    foreign = Club().figure("Ana").id
    device.get(f"characters/{foreign}", 404)
    assert device.post("hazard", 409, victims=[foreign])["code"] == "not_present"


def test_a_token_is_shown_once_and_goes_with_its_maker(club):
    page = club.post("props", status=201, name="Scanner", actions=["hazard"])
    token, prop = page.context["token"], Prop.objects.get()
    assert (prop.actions, prop.reads_secrets, token in page.text) == (["hazard"], False, True)
    assert token not in str(Prop.objects.values().get()) + club.page("props").text
    client = Client(headers={"Authorization": f"Bearer {token}"})
    assert client.get("/api/v1/characters").status_code == 200
    members.remove(club.campaign.members.get(user=club.gm))
    assert client.get("/api/v1/characters").status_code == 401


def test_the_schema_has_every_actions_fields(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    for system in systems.SYSTEMS.values():
        for name, form in system.actions.items():
            body = paths[f"/api/v1/actions/{name}"]["post"]["requestBody"]["content"]["application/json"][
                "schema"
            ]
            assert set(form.base_fields) in [set(each["properties"]) for each in body.get("anyOf", [body])]
