"""The release's docs/api.md."""

import json
import os
import subprocess
import sys

import pytest

from tests.release import EXAMPLES, RECORDED
from tests.release.api import differences

pytestmark = pytest.mark.slow

# Parts of a schema that are for people to read, and `required`, which may shrink.
NOT_COMPARED = {"title", "description", "summary", "operationId", "required"}


def recorded(name):
    return json.loads((RECORDED / name).read_text("utf-8"))


def schema_facts(part, document, path=""):
    """Each type, limit and choice in an OpenAPI document. The order of lists doesn't matter."""
    if isinstance(part, list):
        for each in part:
            name = each.get("name", "") if isinstance(each, dict) else ""
            yield from schema_facts(each, document, f"{path}/{name}")
    elif not isinstance(part, dict):
        yield f"{path} = {part}"
    elif "$ref" in part:
        yield from schema_facts(
            document["components"]["schemas"][part["$ref"].split("/")[-1]], document, path
        )
    else:
        for key, value in part.items():
            if key == "anyOf":
                yield from (fact for each in value for fact in schema_facts(each, document, path))
            elif key not in NOT_COMPARED or path.endswith("/properties"):
                yield from schema_facts(value, document, f"{path}/{key}")


def required_fields(methods):
    body = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
    return {name for form in body.get("anyOf", [body]) for name in form["required"]}


def test_the_schema_needs_no_token_and_has_lost_nothing(server):
    old, new = recorded("openapi.json"), server.client().get("/api/v1/openapi.json").json()
    assert sorted(set(schema_facts(old["paths"], old)) - set(schema_facts(new["paths"], new))) == []
    for path, methods in old["paths"].items():
        if "post" in methods:
            assert required_fields(new["paths"][path]) <= required_fields(methods), path


def test_the_same_data_gets_the_same_replies(server):
    assert list(differences(recorded("replies.json"), server.first_replies)) == []


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        (["sh", EXAMPLES / "characters.sh"], '"name": "Ysolde Marr"'),
        ([sys.executable, EXAMPLES / "reactor.py", "1"], "Radiation: 1 damage to Ysolde Marr."),
    ],
)
def test_the_examples_run_unchanged_on_the_desks_own_computer(server, links, command, printed):
    environment = os.environ | {"API": f"{server.url}/api/v1/", "TOKEN": links["token"], "no_proxy": "*"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert printed in done.stdout, done.stderr


def test_from_the_network_a_prop_needs_https_as_the_changelog_says(server, api):
    network = {"Host": "desk.lan"}
    refused = api.get("characters", headers=network)
    assert (refused.status_code, refused.json()["code"]) == (403, "https_required")
    assert api.get(f"{server.https_url}/api/v1/characters", headers=network).status_code == 200


def test_an_old_token_cannot_overrule_as_the_changelog_says(api):
    [first, second, *_] = api.get("characters").json()
    body = {"by": first["id"], "target": second["id"], "die": 5, "overrule": ["already_acted"]}
    reply = api.post("actions/attack", json=body)
    assert (reply.status_code, "overrul" in reply.json()["message"].lower()) == (403, True)


def test_a_key_applies_once_and_the_log_can_be_followed(api):
    page = api.get("entries", params={"after": 0}).json()
    following = {"after": page["next"], "session": page["session"], "wait": 1}
    assert api.get("entries", params=following).json()["entries"] == []

    def note(text):
        return api.post("actions/note", json={"text": text}, headers={"Idempotency-Key": "one"})

    assert [note("Once").json()["repeated"] for _twice in range(2)] == [False, True]
    assert (note("Another").status_code, note("Another").json()["code"]) == (409, "key_reused")
    [entry] = api.get("entries", params=following).json()["entries"]
    assert (entry["kind"], entry["data"]["text"]) == ("note", "Once")


def test_each_error_has_its_status_a_code_and_a_message(api):
    ids = {each["name"]: each["id"] for each in api.get("characters").json()}
    replies = [
        (401, api.get("characters", headers={"Authorization": "Bearer revoked"})),
        (403, api.post("actions/confirm", json={"target": ids["Wick Delaney"]})),
        (404, api.get("no-such-route")),
        (404, api.get("characters/0")),
        (404, api.post("actions/no-such-action", json={})),
        (409, api.post("actions/declare", json={"by": ids["Kit Sorrel"], "target": ids["Ulric Dane"]})),
        (413, api.post("actions/note", json={"text": "x" * 17_000})),
        (422, api.get("entries", params={"wait": 61})),
    ]
    for status, reply in replies:
        assert (reply.status_code, {"code", "message"} <= reply.json().keys()) == (status, True), reply.text
    assert list(replies[-1][1].json()["fields"]) == ["wait"]
