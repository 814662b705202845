"""`babylon hand-over` and `take-over`, between real data folders. Home is on PostgreSQL if the tests are."""

import json
from contextlib import closing

import pytest

from tests.support.server import Server

pytestmark = pytest.mark.slow

CLUB = ("--campaign", "Club")


@pytest.fixture
def home(tmp_path):
    with closing(Server(tmp_path / "home")) as server:
        server.python("""
            from babylon import demo
            campaign = demo.build("babylon").campaign
            campaign.name = "Club"
            campaign.save()
        """)
        yield server


@pytest.fixture
def laptop(tmp_path):
    with closing(Server(tmp_path / "laptop", env={"DATABASE_URL": ""})) as server:
        server.python("pass")
        yield server


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.babylon"


def succeed(server, *arguments):
    result = server.run(*arguments)
    assert result.returncode == 0, result.stderr
    return result


def refused(server, *arguments):
    result = server.run(*arguments)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    return result.stderr


def add(server, name):
    server.python(f"""
        from characters.models import Campaign
        campaign = Campaign.objects.get(name="Club")
        campaign.require_writable()
        campaign.characters.create(name={name!r})
    """)


def names(server):
    return succeed(server, "export", *CLUB).stdout


def test_a_lost_laptops_backup_is_brought_home_and_its_later_file_is_refused(home, laptop, file, tmp_path):
    assert "Copied 0 of" in succeed(home, "hand-over", file, *CLUB).stderr
    assert "not a Babylon Desk backup" in refused(laptop, "restore", file, "--yes")
    succeed(laptop, "take-over", file)
    add(laptop, "Early")
    succeed(laptop, "backup", stick := tmp_path / "stick.zip")
    add(laptop, "Latecomer")

    assert "is home" in succeed(home, "take-over", stick).stdout
    assert "Early" in names(home)
    assert len(list(home.data_dir.glob("backups/*-before-take-over.zip"))) == 1
    assert "already" in succeed(home, "take-over", stick).stdout

    assert "left alone" in refused(laptop, "hand-over", stick, *CLUB)
    succeed(laptop, "hand-over", file, *CLUB)
    assert "too late" in refused(home, "take-over", file)
    assert ("Latecomer" in names(laptop), "Latecomer" in names(home)) == (True, False)


def test_restoring_an_earlier_backup_keeps_either_side_read_only(home, laptop, file, tmp_path):
    succeed(home, "backup", earlier := tmp_path / "earlier.zip")
    add(home, "Before leaving")
    succeed(home, "hand-over", file, *CLUB)
    succeed(home, "restore", earlier, "--yes")
    assert "Read-only" in refused(home, "undo-import", *CLUB)
    home.python("""
        from characters.models import Campaign
        Campaign.objects.create(name="Other").characters.create(name="Meanwhile")
    """)
    succeed(laptop, "take-over", file)
    add(laptop, "In the hall")
    succeed(laptop, "backup", earlier)
    succeed(laptop, "hand-over", file, *CLUB)
    succeed(laptop, "restore", earlier, "--yes")
    assert "Read-only" in refused(laptop, "undo-import", *CLUB)
    succeed(home, "take-over", file)
    assert all(name in names(home) for name in ("Before leaving", "In the hall"))


def test_killed_at_any_step_neither_side_is_half_changed(home, laptop, file):
    def kill_at_each_step(server, *arguments):
        given = [*map(str, arguments), "--data-dir", str(server.data_dir)]
        code = f"""
            import json
            from tests.babylon.hand_over.killing import states_after_kills
            print(json.dumps(states_after_kills(*{given!r})))
        """
        before, *killed, after = json.loads(server.python(code))
        assert before != after
        assert set(killed) == {before, after}

    for sender, receiver in ((home, laptop), (laptop, home)):
        add(sender, f"From {sender.data_dir.name}")
        kill_at_each_step(sender, "hand-over", file, *CLUB)
        kill_at_each_step(receiver, "take-over", file)
    add(home, "Back")
    assert all(name in names(home) for name in ("From home", "From laptop", "Back"))
