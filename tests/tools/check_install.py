"""Start an installed copy, away from the checkout: `python -m tests.tools.check_install PATH_OF_BABYLON`."""

import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.support.server import Server

SIGN_IN_PAGE = {
    "en": ("<h1>Sign in</h1>", "Password"),
    "de": ("<h1>Anmelden</h1>", "Passwort"),
    "es": ("<h1>Entrar</h1>", "Contraseña"),
    "fr": ("<h1>Se connecter</h1>", "Mot de passe"),
}


def check(client, link, words):
    page = client.get(link).raise_for_status()
    assert words in page.text, page.text
    files = re.findall(r'"(/static/[^"]+)"', page.text)
    assert files
    for file in files:
        client.get(file).raise_for_status()


def check_languages(client, address=""):
    """A heading of ours, and a label of Django's."""
    for language, words in SIGN_IN_PAGE.items():
        page = client.get(f"{address}/sign-in/", headers={"Accept-Language": language}).text
        assert all(each in page for each in words), page


def main(program):
    with tempfile.TemporaryDirectory() as elsewhere, chdir(elsewhere):
        for rules in ("babylon", "traveller"):
            with Server("demo", "demo", "--rules", rules, program=[program]) as demo:
                check(demo.client(), demo.links["Desk"], "/log/")
                check(demo.client(), demo.links["Player"], "/phone/")
                assert demo.stop() == 0
        no_gettext = {"PATH": str(Path(program).parent)}
        with Server("real", env=no_gettext, program=[program], from_nothing=True) as server:
            check(server.first_account(), "/", "New campaign")
            check_languages(server.client())
            assert server.stop() == 0
    print(f"The demo and serve both work from {program}")


if __name__ == "__main__":
    main(sys.argv[1])
