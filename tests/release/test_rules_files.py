"""The release's docs/own-rules.md, the rulings in its docs/rules.md, and its example of a scenario."""

import tomllib
from uuid import uuid4

import pytest
import tomli_w
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.release import EXAMPLES, RECORDED
from tests.release.api import differences
from tests.support.clients import signed_in
from tests.test_scenarios import play

SETTINGS = tomllib.loads((EXAMPLES / "settings.toml").read_text("utf-8"))


@pytest.fixture
def upload_and_download(administrator):
    """Makes a campaign from a rules file, and returns that campaign's own."""
    client = signed_in(administrator)

    def round_trip(text):
        form = {"name": uuid4().hex, "rules": "babylon", "time_zone": "UTC"}
        reply = client.post(
            "/campaigns/new/", form | {"file": SimpleUploadedFile("rules.toml", text.encode())}
        )
        assert reply.status_code == 302, reply.context["form"].errors
        campaign = "/".join(reply.url.split("/")[:3])
        return tomllib.loads(client.get(f"{campaign}/set-up/rules.toml?hidden").text)

    return round_trip


@pytest.mark.parametrize(
    "file", [EXAMPLES / "rules.toml", RECORDED / "rules.toml"], ids=["manual", "download"]
)
def test_a_rules_file_is_read_whole(upload_and_download, file):
    text = file.read_text("utf-8")
    assert list(differences(tomllib.loads(text), upload_and_download(text))) == []


@pytest.mark.parametrize("rules", SETTINGS)
def test_each_setting_has_its_default_and_takes_each_value(upload_and_download, rules):
    def settings_after(settings):
        return upload_and_download(tomli_w.dumps({"format": 1, "rules": rules, "settings": settings}))[
            "settings"
        ]

    defaults = settings_after({})
    for name, (default, *others) in SETTINGS[rules].items():
        assert defaults[name] == default, name
        for value in others:
            # Smaller dice couldn't reach the usual targets.
            targets = {"standard_target": 3, "base_defence": 3} if name == "dice" else {}
            assert settings_after({name: value, **targets})[name] == value, name


def test_the_example_of_a_scenario(db, monkeypatch):
    play((EXAMPLES / "scenario.toml").read_text("utf-8"), monkeypatch)
