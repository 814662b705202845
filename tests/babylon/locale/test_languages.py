import struct

import pytest
from django.utils import translation

from babylon.locale import languages


@pytest.fixture(autouse=True)
def _back_to_english():
    """The middleware leaves its language active in this thread."""
    yield
    translation.deactivate()


def write_catalogue(path, message, translation):
    """A .mo file with one message, as `compilemessages` would write it."""
    header = struct.pack("<7I", 0x950412DE, 0, 1, 28, 36, 0, 0)
    tables = struct.pack("<4I", len(message), 44, len(translation), 45 + len(message))
    path.parent.mkdir(parents=True)
    path.write_bytes(header + tables + f"{message}\0{translation}\0".encode())


@pytest.mark.parametrize(
    ("asked", "language", "heading"),
    [
        ("pt-BR,en;q=0.5", "pt-br", "Entrar na mesa"),
        ("en-US", "en-gb", "Sign in"),
        ("de", "en-gb", "Sign in"),
    ],
)
def test_a_compiled_catalogue_serves_the_browsers_that_ask_for_it(
    administrator, client, settings, tmp_path, asked, language, heading
):
    write_catalogue(tmp_path / "pt_BR/LC_MESSAGES/django.mo", "Sign in", "Entrar na mesa")
    (tmp_path / "de/LC_MESSAGES").mkdir(parents=True)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = languages.available(settings.LANGUAGE_CODE, tmp_path)
    page = client.get("/sign-in/", headers={"Accept-Language": asked}).text
    assert f'<html lang="{language}">' in page
    assert f"<h1>{heading}</h1>" in page


def test_with_no_catalogue_every_browser_gets_english(administrator, client):
    assert client.get("/sign-in/", headers={"Accept-Language": "de"})["Content-Language"] == "en-gb"
