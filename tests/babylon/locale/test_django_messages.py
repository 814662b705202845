"""`babylon/locale/django_messages` replaces Django's own messages."""

import re
from functools import cache
from pathlib import Path

import django
import polib
import pytest
from django.conf import settings
from django.urls import reverse
from pytest_django.asserts import assertContains

from tests.support.factories import MeritFactory, PlayerFactory, SkillFactory

OURS = sorted(settings.LOCALE_PATHS[1].glob("*/LC_MESSAGES/*.po"))


def messages(path):
    return {entry.msgid for entry in polib.pofile(path)}


@cache
def djangos(name):
    return set().union(*map(messages, Path(django.__file__).parent.glob(f"**/locale/en/LC_MESSAGES/{name}")))


@pytest.mark.parametrize("path", OURS, ids=[f"{path.parts[-3]}-{path.stem}" for path in OURS])
def test_each_language_rewords_what_english_does_and_only_messages_that_django_has(path):
    ours = messages(path)
    assert ours >= messages(path.parents[2] / "en_GB/LC_MESSAGES" / path.name)
    assert ours - djangos(path.name) == set()


def test_set_up_speaks_in_our_words(gm_client, campaign):
    rows = [make(campaign=campaign) for make in (PlayerFactory, MeritFactory, SkillFactory)]
    for row in (*rows, campaign):
        page = f"admin:characters_{row._meta.model_name}"
        change = reverse(f"{page}_change", args=[row.pk])
        for reply in (gm_client.get(reverse(f"{page}_changelist"), follow=True), gm_client.post(change)):
            assert not re.search(r"-----|This field|Action:|Add another|\d selected", reply.text), page
    assertContains(reply, "Fill this in.")
