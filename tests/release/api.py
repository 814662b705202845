"""Reading the API of a running server, in the same way for the release and for today's code."""

import httpx

from tests.support.server import HTTPX_OPTIONS, TIMEOUT_SECONDS

UNKNOWN_FIELD = "no_such_field"


def api_client(address, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=address, headers=headers, timeout=TIMEOUT_SECONDS, **HTTPX_OPTIONS)


def action_fields(api):
    """The fields of each action that the campaign has. An unknown field makes sure that none is entered."""
    found = {}
    for path, methods in api.get("openapi.json").json()["paths"].items():
        if "post" in methods:
            body = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
            names = {name for form in body.get("anyOf", [body]) for name in form["properties"]}
            route = path.removeprefix("/api/v1/")
            reply = api.post(route, json=dict.fromkeys([*names, UNKNOWN_FIELD]))
            if reply.status_code == 422:
                found[route] = sorted(names - reply.json()["fields"].keys())
    return found


def differences(old, new, path=""):
    """Where `new` lacks or has changed a part of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "<missing>"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path}: was {old!r}, is {new!r}"
