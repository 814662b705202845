"""Where the server would listen, without opening such a socket."""

import pytest

from babylon.installation.errors import UserError
from tests.babylon.cli.helpers import in_process

HOSTED = {"BABYLON_PUBLIC_ADDRESS": "https://desk.example.org"}


@pytest.fixture
def serve(monkeypatch, tmp_path):
    def listen(host, port, https_port):
        raise UserError(f"{host} {port} {https_port}")

    monkeypatch.setattr("babylon.cli.serve.listen", listen)
    return lambda options, env: in_process("serve", *options.split(), "--data-dir", tmp_path, env=env)


@pytest.mark.parametrize(
    ("env", "options", "place"),
    [
        ({"PORT": ""}, "", "0.0.0.0 8000 8443"),
        ({"PORT": "9000"}, "", "0.0.0.0 9000 9443"),
        ({"PORT": "9000"}, "--port 0", "0.0.0.0 0 0"),
        ({"PORT": "unusable"}, "--port 7000", "0.0.0.0 7000 7443"),
        (HOSTED | {"PORT": ""}, "", "127.0.0.1 8000 None"),
        (HOSTED | {"PORT": "9000"}, "", "0.0.0.0 9000 None"),
        (HOSTED | {"PORT": " 9000\n"}, "", "0.0.0.0 9000 None"),
        (HOSTED | {"PORT": "9000"}, "--port 9000", "127.0.0.1 9000 None"),
        (HOSTED | {"PORT": "9000"}, "--port 8000", "127.0.0.1 8000 None"),
        (HOSTED | {"PORT": "9000"}, "--host 127.0.0.1", "127.0.0.1 9000 None"),
    ],
)
def test_options_win_over_the_variable(serve, env, options, place):
    assert serve(options, env).stderr == f"{place}\n"


@pytest.mark.parametrize("port", ["http", "-1", "65536", "80.0", "$PORT", "²", "tcp://127.0.0.1:80"])
def test_a_bad_variable_is_named(serve, port):
    done = serve("", {"PORT": port})
    assert done.returncode == 1
    assert done.stderr == f"PORT must be a number from 0 to 65535, or be unset. It is {port!r}.\n"
