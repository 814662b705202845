"""A German of the tests' own, so that they don't depend on what the real catalogue says."""

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from characters.catalogue import samples


@pytest.fixture
def german(monkeypatch):
    """Each message gets an Ü in front."""
    monkeypatch.setattr(trans_real.translation("de"), "gettext", lambda text: "Ü" + text.split("\x04")[-1])
    samples._in_language.cache_clear()
    yield
    samples._in_language.cache_clear()
    translation.deactivate()


def speaking(language, client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client
