"""What a prop can learn, and how it is told of errors."""

import json
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from resolution.journal import journal
from tests.resolution.api.test_api import Device
from tests.resolution.support.club import CLUB, Club
from tests.resolution.support.evening import SHIP


def test_a_public_page_changes_with_what_it_may_read_and_with_nothing_else(club):
    public = Device(club, reads_secrets=False)

    def read():
        return [public.get("entries", after=after) for after in (0, 999)]

    def waits(version):
        return "live-wait" in public.client.get("/api/v1/entries", {"wait": 9, "version": version})

    before = read()
    club.tap("bring-in", cast=club.rows["Boss"].pk, hidden="on")
    club.tap("hazard", victims=["Boss"], amount=1)
    club.tap("condition", target="Bo", name="Curse", modifier=-2, filled=1)
    club.tap("note", text="Secret")
    club.undo()
    club.tap(f"entries/{club.timeline.revision}/strike")
    assert (read(), waits(before[0]["version"])) == (before, True)
    club.tap("hazard", victims=["Bo"], amount=1, secret="on")
    after = read()[0]
    assert (after["entries"], waits(before[0]["version"]), waits(after["version"])) == ([], False, True)


def test_the_catalogue_gives_the_ids_that_actions_take(db):
    club = Club("items.Plans = {}\npools.Nerve = {}\nconditions.Dazed = {}" + CLUB)
    device, public = Device(club), Device(club, reads_secrets=False)

    def ids(token):
        return {row["name"]: row["id"] for rows in token.get("catalogue").values() for row in rows}

    listed = ids(device)
    assert listed.keys() - ids(public).keys() == {"Plans", "Nerve", "Dazed"}
    [paid] = device.post("pay", body=json.dumps({"who": [club.figure("Bo").id], "item": listed["Plans"]}))[
        "entries"
    ]
    assert [(each["attribute"], each["thing"]) for each in paid["events"]] == [("Plans", listed["Plans"])]
    assert ids(public)["Plans"] == listed["Plans"]
    club.end()
    assert ids(device) == listed


def test_a_public_token_can_follow_its_task_and_its_wounds(db):
    club = Club(SHIP)
    public = Device(club, reads_secrets=False)
    club.tap("condition", target="Orla", name="Xcurse", modifier=-1, filled=1)
    [begun] = public.post("task", by="Orla", skill="Engineer", die=12)["entries"]
    [task] = begun["tasks"]
    assert (task["rolls"], task["ended"], "Xcurse" in str(begun)) == ([12], False, False)
    assert task["target"] == club.state.tasks[task["id"]].target + 1
    assert begun["words"] == "Orla works at Engineer, with 0 successes so far."
    assert public.post("attempt", task=task["id"], die=2)["entries"][0]["tasks"][0]["successes"] == 1
    [wound] = public.post("wound", target="Orla", str_points=1, end_points=2)["entries"]
    assert [each["attribute"] for each in wound["events"]] == ["STR", "END"]


@pytest.mark.parametrize("reads_secrets", [False, True])
def test_a_retry_after_undo_says_that_it_no_longer_stands(club, reads_secrets):
    device = Device(club, reads_secrets=reads_secrets)
    [made] = device.post("hazard", key="one", victims=["Bo"])["entries"]
    club.tap(f"entries/{made['number']}/strike", undo=1)
    [again] = device.post("hazard", key="one", victims=["Bo"])["entries"]
    assert (made["stands"], again["stands"], club.figure("Bo").health) == (True, False, 4)


def test_every_error_is_json(club, monkeypatch):
    device = Device(club)
    wrong = device.client.post("/api/v1/characters")
    assert (wrong.status_code, wrong["Allow"], wrong.json()["code"]) == (405, "GET", "wrong_method")
    assert device.get("actions/note", 405)["code"] == "wrong_method"
    device.client.raise_request_exception = False
    for failure, status, code in ((OperationalError, 503, "unavailable"), (KeyError, 500, "server_error")):
        monkeypatch.setattr(journal, "read", Mock(side_effect=failure))
        assert device.get("characters", status)["code"] == code


def test_a_spare_laptop_with_no_data_yet_does_not_call_a_token_revoked(client, db):
    reply = client.get("/api/v1/characters", headers={"Authorization": "Bearer old"})
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
