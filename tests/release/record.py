"""Writes `recorded/` from a release's demos: `uv run python -m tests.release.record [PATH_OF_BABYLON]`."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.release import RECORDED
from tests.release.api import action_fields, api_client
from tests.support.server import BABYLON, DATABASE, Server, submit

DOWNLOADS = {
    "rules.toml": "set-up/rules.toml?hidden",
    "characters.csv": "export/?format=csv",
    "characters.xlsx": "export/?format=xlsx",
}


def write_json(name, data):
    (RECORDED / name).write_text(json.dumps(data, separators=(",", ":")) + "\n", "utf-8")


def printed_links(demo, desk):
    """The paths and codes that are on paper or in a prop after a game."""
    with closing(sqlite3.connect(demo.data_dir / DATABASE)) as database:
        [(wall, join)] = database.execute("SELECT wall_token, join_token FROM characters_campaign")
        [(tag,)] = database.execute("SELECT tag_code FROM resolution_handout WHERE tag_is_on")
        [(player, code)] = database.execute(
            "SELECT token, code FROM characters_player WHERE id = "
            "(SELECT player_id FROM characters_character WHERE name = 'Neve Tarrant')"
        )
    return {
        "desk": desk,
        "player": f"/p/{player}/",
        "short code": code,
        "wall": f"/wall/{wall}/",
        "join": f"/apply/{join}/",
        "tag": f"{desk}phone/tag/?code={tag}",
        "token": demo.links["Token"],
    }


def record_campaign(demo, api):
    gm = demo.client()
    desk = gm.get(demo.links["Desk"]).url.path
    submit(
        gm, f"{desk}set-up/applications/link/", {"open": "1"}, page=f"{desk}set-up/applications/"
    ).raise_for_status()
    for name, path in DOWNLOADS.items():
        (RECORDED / name).write_bytes(gm.get(desk + path).raise_for_status().content)
    (RECORDED / "backup.zip").write_bytes(gm.get("/backups/now/").raise_for_status().content)
    write_json("links.json", printed_links(demo, desk))
    write_json("openapi.json", api.get("openapi.json").json())
    [player] = [each for each in api.get("characters").json() if each["name"] == "Neve Tarrant"]
    routes = ["characters", f"characters/{player['id']}", "entries?after=2"]
    write_json("replies.json", {route: api.get(route).raise_for_status().json() for route in routes})


def main(program):
    actions = {}
    with tempfile.TemporaryDirectory() as folder:
        for rules in ("babylon", "traveller"):
            with Server(Path(folder), "demo", "--rules", rules, program=program) as demo:
                api = api_client(demo.links["API"], demo.links["Token"])
                actions[rules] = action_fields(api)
                if rules == "babylon":
                    record_campaign(demo, api)
    write_json("actions.json", actions)


if __name__ == "__main__":
    main(sys.argv[1:] or BABYLON)
