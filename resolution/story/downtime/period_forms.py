"""Opening a downtime, and moving its deadline for everyone or for one."""

from datetime import datetime
from functools import cached_property
from itertools import product
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters import play
from characters.common.forms import LineField, ParagraphsField, ParagraphsInput
from resolution.models import Downtime, DowntimePeriod, Question
from resolution.narration.formatting import day_and_time
from resolution.story.date_fields import DeadlineField
from resolution.story.messages.fields import VersionedForm
from resolution.story.notifying import notify_everyone

POSITIONS = range(1, 6)
MAX_OPEN = 10
USUAL_QUESTION = _("What does your character do before the next game?")


class PeriodForm(VersionedForm):
    class Meta:
        model = DowntimePeriod
        fields = ["title", "deadline"]
        field_classes = {"title": LineField, "deadline": DeadlineField}
        help_texts = {"title": _("Players see it. For letters after a game, say so here.")}

    def __init__(self, period: DowntimePeriod, data: Any = None) -> None:
        super().__init__(data, instance=period)
        self._stored = {each.position: each for each in period.questions.all()} if period.pk else {}
        last = period if period.pk else period.campaign.downtime_periods.first()
        offered = dict(last.questions.values_list("position", "text")) if last else self._usual_texts
        for position in POSITIONS:
            self.fields[f"question_{position}"] = ParagraphsField(
                label=_("Question %(number)d") % {"number": position},
                initial=offered.get(position),
                max_length=500,
                required=False,
                widget=ParagraphsInput(rows=2),
            )

    @property
    def _usual_texts(self) -> dict[int, str]:
        with translation.override(self.instance.campaign.language):
            return {1: str(USUAL_QUESTION)}

    @property
    def questions(self) -> list[BoundField]:
        """The first, and any up to the last that has a text or an error."""
        fields = [self[f"question_{position}"] for position in POSITIONS]
        in_use = [count for count, each in enumerate(fields, 1) if each.value() or each.errors]
        return fields[: max(in_use, default=1)]

    @property
    def spare_questions(self) -> list[BoundField]:
        return [self[f"question_{position}"] for position in POSITIONS[len(self.questions) :]]

    def clean_deadline(self) -> datetime:
        deadline: datetime = self.cleaned_data["deadline"]
        if not self.instance.pk and deadline <= timezone.now():
            raise forms.ValidationError(_("That time has passed."))
        return deadline

    def clean(self) -> None:
        if not self.errors:
            self._check_written_questions()
        now, deadline = timezone.now(), self.cleaned_data.get("deadline")
        already_open = self.instance.campaign.downtime_periods.filter(deadline__gt=now)
        opens = deadline and deadline > now and self.instance not in already_open
        if opens and len(already_open) >= MAX_OPEN:
            full = ngettext(
                "Up to %(limit)d downtime can be open at once.",
                "Up to %(limit)d downtimes can be open at once.",
                MAX_OPEN,
            )
            raise forms.ValidationError(full, params={"limit": MAX_OPEN})

    def _check_written_questions(self) -> None:
        """What a player wrote must stay under the question that they answered."""
        has_moves = any(question.position != position for position, question in self._kept.items())
        is_same_list = self._texts.keys() == self._stored.keys() and not has_moves
        for position, question in self._stored.items():
            if question in self._removed():
                why = _("Somebody has written under “%(question)s”, so it can only be reworded.")
            elif (
                not is_same_list
                and self._kept.get(position) == question
                and self._texts[position] != question.text
            ):
                why = _("Somebody has written under “%(question)s”. Reword it in a save of its own.")
            else:
                continue
            if question.texts.exists():
                self.add_error(f"question_{position}", why % {"question": question})

    def save_related(self) -> None:
        period = self.instance
        for question in self._removed():
            question.delete()
        for position, text in self._texts.items():
            question = self._kept.get(position) or Question(period=period)
            question.position, question.text = position, text
            question.save()
        notify_everyone(period.campaign)

    @cached_property
    def _texts(self) -> dict[int, str]:
        texts = {n: text for n in POSITIONS if (text := self.cleaned_data[f"question_{n}"])}
        return texts or self._usual_texts

    @cached_property
    def _kept(self) -> dict[int, Question]:
        """By new position. One with the same words has moved, and another in the same place is reworded."""
        texts, stored = self._texts, self._stored
        alike = [(new, old) for new, old in product(texts, stored) if texts[new] == stored[old].text]
        in_place = [(position, position) for position in texts if position in stored]
        kept: dict[int, Question] = {}
        for new, old in (*(pair for pair in alike if pair in in_place), *alike, *in_place):
            if stored[old] not in kept.values():
                kept.setdefault(new, stored[old])
        return kept

    def _removed(self) -> list[Question]:
        return [question for question in self._stored.values() if question not in self._kept.values()]


class ExtensionForm(forms.Form):
    until = DeadlineField(
        label=_("Their own deadline"), required=False, help_text=_("Clear it for the same as everyone’s.")
    )

    def __init__(self, downtime: Downtime, data: Any = None) -> None:
        super().__init__(data, initial={"until": downtime.extended_until})
        self.downtime = downtime

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        earliest = max(self.downtime.period.deadline, timezone.now())
        if until and until <= earliest:
            raise forms.ValidationError(_("Choose a time after %(when)s.") % {"when": day_and_time(earliest)})
        return until

    def clean(self) -> None:
        if self.downtime.released_at:
            raise forms.ValidationError(_("Its answer has been released, so it can’t be opened again."))

    def save(self) -> None:
        self.downtime.extended_until = self.cleaned_data["until"]
        self.downtime.save()
        play.live_pages.notify(self.downtime.period.campaign, [self.downtime.character_id])
