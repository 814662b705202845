"""The words that a club types in place of the standard ones."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MAX_WORD_LENGTH = 24


def _word(name: StrOrPromise, help_text: StrOrPromise = "") -> "models.CharField[Any, str]":
    # With a default, a form that doesn't post the field leaves it as it is.
    return models.CharField(name, max_length=MAX_WORD_LENGTH, blank=True, default="", help_text=help_text)


# Translators: if this box is empty, the desk adds an s to the singular, in every language.
_PLURAL = _("Only if it isn’t the singular with an s.")


class WordSettings(models.Model):
    health_word = _word(_("Health"))
    defence_word = _word(_("Defence"))
    medlab_word = _word(_("medlab"))
    doctor_word = _word(_("doctor"), _("Also whoever gives first aid."))
    medicine_word = _word(_("Medicine"), _("What the rules call the skill that heals."))
    merit_word = _word(_("merit"))
    merits_word = _word(_("merits"), _PLURAL)
    gm_word = _word(_("GM"))
    gms_word = _word(_("GMs"), _PLURAL)
    xp_word = _word(_("XP"))

    class Meta:
        abstract = True

    @property
    def typed_words(self) -> dict[str, str]:
        """By their names in `club_words`, without those left blank."""
        typed = {each.name: getattr(self, each.name) for each in WordSettings._meta.fields}
        return {name.removesuffix("_word"): word for name, word in typed.items() if word}
