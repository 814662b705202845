"""Writing a downtime, by its player or by a GM for them."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BoundField
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters import play
from characters.common import tokens
from characters.common.forms import ParagraphsField, ParagraphsInput
from characters.common.text import format_thousands
from resolution.models import Downtime
from resolution.models.downtime import MAX_LENGTH

CONFLICT = "conflict"


class WritingForm(forms.Form):
    """It is sent again as the player types, always with the `text_version` that its page began from.

    So it may replace a later version only if the same `page` wrote that, at an earlier `keystroke`.
    """

    page = forms.CharField(max_length=32, initial=tokens.secret, widget=forms.HiddenInput)
    text_version = forms.IntegerField(widget=forms.HiddenInput)
    keystroke = forms.IntegerField(initial=0, min_value=0, max_value=10**9, widget=forms.HiddenInput)

    def __init__(self, downtime: Downtime, data: Any = None, *, gm: User | None = None) -> None:
        super().__init__(data, initial={"text_version": downtime.text_version})
        self.downtime, self.gm = downtime, gm
        self._questions = {f"text_{question.pk}": question for question in downtime.period.questions.all()}
        self.stored_texts = list(downtime.texts.all()) if downtime.pk else []
        self._stored = {f"text_{each.question_id}": each.text for each in self.stored_texts}
        for name, question in self._questions.items():
            self.fields[name] = ParagraphsField(
                label=question.text,
                initial=self._stored.get(name),
                required=False,
                widget=ParagraphsInput(rows=12 if len(self._questions) == 1 else 6),
            )

    @property
    def questions(self) -> list[BoundField]:
        return [self[name] for name in self._questions]

    @property
    def length(self) -> int:
        return sum(map(len, (self._stored | self._changes).values()))

    @property
    def has_conflict(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, CONFLICT)

    @property
    def _changes(self) -> dict[str, str]:
        """A question that was added since the page was drawn is not in its data."""
        cleaned = getattr(self, "cleaned_data", {})
        sent = {name: cleaned[name] for name in self._questions if name in self.data and name in cleaned}
        return {name: text for name, text in sent.items() if text != self._stored.get(name, "")}

    def clean(self) -> None:
        downtime, sent = self.downtime, self.cleaned_data
        unknown = (name for name in self.data if name.startswith("text_") and name not in self.fields)
        if any(self.data[name] for name in unknown):
            raise forms.ValidationError(_("A question has been removed. Copy what you wrote, and reload."))
        if self.errors or not self._changes:
            return
        if not (self.gm or downtime.is_open):
            raise forms.ValidationError(
                _("This downtime has closed. Copy your changes, and ask whoever runs the game.")
            )
        if downtime.is_by_earlier_player and any(self._changes.values()):
            earlier = _("This was for an earlier player. Clear it, or give it to the present one, first.")
            raise forms.ValidationError(earlier)
        if self.length > MAX_LENGTH:
            raise forms.ValidationError(
                # Translators: characters of text.
                ngettext(
                    "That is %(length)s character in all. Shorten it to %(limit)s.",
                    "That is %(length)s characters in all. Shorten it to %(limit)s.",
                    self.length,
                ),
                params={"length": format_thousands(self.length), "limit": format_thousands(MAX_LENGTH)},
            )
        follows_own_change = sent["page"] == downtime.written_on and sent["keystroke"] >= downtime.keystroke
        if sent["text_version"] != downtime.text_version and not follows_own_change:
            changed = _("It has been changed somewhere else since you opened this page.")
            raise forms.ValidationError(changed, CONFLICT)

    def save(self) -> None:
        downtime, changes = self.downtime, self._changes
        page, keystroke = self.cleaned_data["page"], self.cleaned_data["keystroke"]
        if not changes:
            same_page = Downtime.objects.filter(pk=downtime.pk, written_on=page)
            same_page.filter(keystroke__lt=keystroke).update(keystroke=keystroke)
            return
        stage = downtime.stage
        downtime.claim_if_empty(self.gm)
        downtime.written_at = timezone.now() if self.length else None
        downtime.written_on, downtime.keystroke = page, keystroke
        downtime.text_version += 1
        downtime.save()
        for name, text in changes.items():
            if text:
                values = {"text": text, "author_id": downtime.player_id}
                downtime.texts.update_or_create(
                    question=self._questions[name], defaults={"text": text}, create_defaults=values
                )
            else:
                downtime.texts.filter(question=self._questions[name]).delete()
        # Not at every few keystrokes, because every GM's page would refetch.
        if self.gm or downtime.stage != stage:
            play.live_pages.notify(downtime.period.campaign, [downtime.character_id])
