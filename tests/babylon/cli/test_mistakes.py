"""A mistake at the command line ends in one sentence."""

import socket
import subprocess
import sys

import pytest

from tests.babylon.cli.helpers import in_process
from tests.support.server import babylon, clean_environment

LOCAL = ("--host", "127.0.0.1", "--no-browser")


def refusal(done):
    assert done.returncode == 1
    [sentence] = done.stderr.splitlines()
    return sentence


def test_help_and_version():
    assert babylon("--version").stdout.startswith("Babylon Desk 0.")
    listed = in_process().stdout
    for command in ("demo", "serve", "backup", "restore", "reset-password"):
        assert f"\n    {command}" in listed
        assert "--data-dir" in in_process(command, "--help").stdout


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_busy_port(tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = in_process(command, *LOCAL, "--port", port, "--data-dir", tmp_path)
    assert refusal(done).startswith(f"Port {port} is busy")


def test_a_busy_https_port_and_one_that_would_be_too_high(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = in_process("serve", *LOCAL, "--port", 0, "--https-port", port, "--data-dir", tmp_path)
    assert refusal(done).endswith("choose another with --https-port.")
    assert "--https-port" in refusal(in_process("serve", *LOCAL, "--port", 65_500, "--data-dir", tmp_path))


def test_plain_http_for_players_behind_a_proxy(tmp_path):
    hosted = {"BABYLON_PUBLIC_ADDRESS": "https://desk.example.org"}
    done = in_process("serve", *LOCAL, "--players-over-http", "--data-dir", tmp_path, env=hosted)
    assert "the proxy serves https to everyone" in refusal(done)


@pytest.mark.parametrize("command", ["serve", "demo"])
@pytest.mark.parametrize("place", ["file", "file/below"])
def test_an_unwritable_folder(tmp_path, command, place):
    (tmp_path / "file").touch()
    done = in_process(command, *LOCAL, "--data-dir", tmp_path / place)
    assert "Can't write to the folder" in refusal(done)


def test_the_demo_leaves_a_folder_that_it_did_not_make(tmp_path):
    (tmp_path / "babylon.sqlite3").write_text("precious")
    assert "not the demo's" in refusal(in_process("demo", *LOCAL, "--data-dir", tmp_path))
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"babylon.sqlite3": "precious"}


def test_sqlite_refuses_a_second_worker_with_the_reason(tmp_path):
    assert "between processes" in refusal(in_process("serve", *LOCAL, "--workers", 2, "--data-dir", tmp_path))


def test_a_damaged_database(tmp_path):
    (tmp_path / "babylon.sqlite3").write_text("not a database, but long enough to be taken for one" * 9)
    assert "babylon restore" in refusal(babylon("serve", *LOCAL, "--port", 0, "--data-dir", tmp_path))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/desk"),
        ("DATABASE_URL", "hunter2"),
        ("BABYLON_PUBLIC_ADDRESS", "desk.example.org"),
        ("BABYLON_PUBLIC_ADDRESS", "https://desk.example.org/desk"),
        ("BABYLON_PUBLIC_ADDRESS", "https://desk.example.org:port"),
    ],
)
def test_a_mistyped_setting(tmp_path, name, value):
    sentence = refusal(babylon("serve", *LOCAL, "--port", 0, "--data-dir", tmp_path, env={name: value}))
    assert sentence.startswith(f"{name} must look like")
    assert "hunter2" not in sentence


def test_a_folder_with_no_data_is_not_backed_up_as_if_it_had_some(tmp_path):
    done = in_process("backup", tmp_path / "out.zip", "--data-dir", tmp_path / "typo")
    assert "no Babylon Desk data" in refusal(done)
    assert not any(tmp_path.iterdir())


def test_a_backup_never_overwrites_another_kind_of_file(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name")
    assert "left alone" in refusal(in_process("backup", roster, "--data-dir", tmp_path))
    assert roster.read_text() == "Name"


def test_a_name_that_the_console_cannot_show(tmp_path):
    done = babylon(
        "restore", tmp_path / "копия.zip", "--data-dir", tmp_path, env={"PYTHONIOENCODING": "ascii"}
    )
    assert "No such file" in refusal(done)


def manage(tmp_path, *arguments, **env):
    return subprocess.run(
        [sys.executable, "manage.py", *arguments],
        env=clean_environment(BABYLON_DATA_DIR=str(tmp_path), **env),
        capture_output=True,
        text=True,
    )


def test_runserver_says_what_to_run(tmp_path):
    assert "babylon serve" in refusal(manage(tmp_path, "runserver"))


def test_the_public_address_alone_passes_the_deployment_check(tmp_path):
    done = manage(tmp_path, "check", "--deploy", BABYLON_PUBLIC_ADDRESS="https://desk.example.org")
    assert "no issues (0 silenced)" in done.stdout, done.stderr
