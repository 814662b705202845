import re
import time
from urllib.parse import urlsplit

import pytest

from tests.support.server import PASSWORD, POSTGRES, TIMEOUT_SECONDS, Server, babylon, submit

pytestmark = pytest.mark.slow

SQLITE = {"DATABASE_URL": ""}
NAMES = "from characters.models import Campaign; print(*Campaign.objects.all())"
DUMP = """
import json
from django.apps import apps
from django.core.serializers import serialize
for app in "characters", "resolution":
    for model in apps.get_app_config(app).get_models():
        print(json.dumps(serialize("python", model.objects.order_by("pk")), default=str, sort_keys=True))
"""


def add_campaign(server, name):
    server.python(f"from characters.models import Campaign; Campaign.objects.create(name={name!r})")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup made while serving, the cookies of a GM who was signed in, and the certificate."""
    folder = tmp_path_factory.mktemp("original")
    with Server(folder / "data", env=SQLITE) as server:
        organiser = server.first_account()
        add_campaign(server, "Meridian")
        assert server.run("backup", folder).returncode == 0
        certificate = server.certificate_shown()
    [file] = folder.glob("*.zip")
    return file, organiser.cookies, certificate


@pytest.fixture
def stopped(tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.close()


def test_a_restore_says_what_it_does_and_keeps_what_it_replaces(original, stopped):
    file, cookies, certificate = original
    add_campaign(stopped, "Replaced")
    printed = stopped.run("restore", file).stdout
    assert printed.startswith("This replaces the whole installation")

    client = stopped.start().client()
    client.cookies = cookies
    assert "Meridian" in client.get("/campaigns/").text
    assert stopped.certificate_shown() == certificate
    stopped.kill()

    stopped.run("restore", re.search("is kept in (.+)", printed)[1])
    assert stopped.python(NAMES) == "Replaced\n"


def test_the_laptop_dies_in_mid_game(stopped, tmp_path):
    """The steps of docs/backups.md. Under DATABASE_URL, the game also moves to PostgreSQL and back."""
    (stick := tmp_path / "stick").mkdir()
    with Server(tmp_path / "laptop", "serve", "--copy-backups-to", stick, env=SQLITE) as laptop:
        cookies, certificate = laptop.first_account().cookies, laptop.certificate_shown()
        played = laptop.python("from babylon.demo import build; build('babylon')" + DUMP)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not any(stick.glob("*.zip")):
            assert time.monotonic() < deadline, laptop.output
            time.sleep(0.1)

    spare = stopped.start()
    assert spare.certificate_shown() != certificate
    client, page = spare.client(), urlsplit(spare.links["Desk"]).path + "restore/"
    assert "Restored" in submit(client, page, files={"backup": max(stick.glob("*.zip")).read_bytes()}).text
    assert client.get(page).status_code == 404
    assert spare.certificate_shown() == certificate
    form = {"username": "organiser", "password": PASSWORD}
    assert "In session" in submit(client, "/sign-in/?next=/campaigns/", form).text
    client.cookies = cookies
    assert "In session" in client.get("/campaigns/").text
    assert spare.python(DUMP) == played

    (file := tmp_path / "back.zip").write_bytes(client.get("/backups/now/").content)
    assert laptop.run("restore", file).returncode == 0
    assert laptop.python(DUMP) == played


def test_a_damaged_database_is_set_aside_and_replaced(original, tmp_path):
    (tmp_path / "babylon.sqlite3").write_bytes(b"wreckage" * 999)
    assert babylon("restore", original[0], "--data-dir", tmp_path).returncode == 0
    [kept] = tmp_path.glob("backups/*/babylon.sqlite3")
    assert kept.read_bytes() == b"wreckage" * 999
    assert b"Meridian" in b"".join(file.read_bytes() for file in tmp_path.glob("babylon.sqlite3*"))


def test_a_cut_off_file_changes_nothing(original, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(original[0].read_bytes()[:-500])
    done = babylon("restore", cut, "--data-dir", tmp_path / "data")
    assert done.returncode == 1
    assert done.stderr.startswith("That backup is cut off")
    assert list(tmp_path.iterdir()) == [cut]


def test_an_upgrade_is_backed_up_first_and_that_older_backup_restores(stopped):
    add_campaign(stopped, "Older")
    stopped.python("from django.core.management import call_command; call_command('migrate', 'axes', '0005')")
    add_campaign(stopped, "Newer")
    [file] = stopped.data_dir.glob("backups/*-before-upgrade.zip")
    assert stopped.run("restore", file).returncode == 0
    assert stopped.python(NAMES) == "Older\n"


def test_data_of_a_newer_version_is_not_opened(stopped, tmp_path):
    stopped.python("""
        from django.db.migrations.recorder import MigrationRecorder
        MigrationRecorder.Migration.objects.create(app="characters", name="9999_next")
    """)
    assert "newer Babylon Desk" in stopped.run("serve", "--host", "127.0.0.1", "--port", 0).stderr


@pytest.mark.skipif(not POSTGRES, reason="needs DATABASE_URL")
def test_a_restore_keeps_off_a_database_served_from_another_folder(original, stopped, tmp_path):
    stopped.start()
    done = babylon("restore", original[0], "--data-dir", tmp_path / "other", env=stopped.env)
    assert "running on that database" in done.stderr
