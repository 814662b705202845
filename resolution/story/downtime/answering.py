"""A GM's answer to a downtime, with its effects and a private note."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.forms import BoundField
from django.utils import timezone
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.club_words import label
from characters.common.forms import ParagraphsInput
from characters.common.search import by_name
from characters.common.touched_fields import TouchedFieldsForm, column_field, number_field
from characters.models.campaign import MAX_XP
from characters.sheets.frozen.sheet import MAX_COUNT
from resolution.actions.fields import whole_number
from resolution.models import Downtime
from resolution.models.downtime import Stage

ADDED_AT_ONCE = range(4)
SIGNS = {"give": 1, "take": -1}


class Finish(StrEnum):
    """The button that was pressed."""

    NEXT = auto()
    RELEASE = auto()
    DRAFT = auto()
    CORRECT = auto()
    """The only one on the page of a released answer."""


class AnswerForm(TouchedFieldsForm):
    """Its page also sends the `text_version` and `answer_version` that it showed."""

    def __init__(self, downtime: Downtime, data: Any = None) -> None:
        self.downtime, self.campaign = downtime, downtime.period.campaign
        posted = data or {}
        self.finish = Finish(posted["finish"]) if posted.get("finish") in set(Finish) else Finish.DRAFT
        self._text_is_new = whole_number(posted.get("text_version")) != downtime.text_version
        self._answer_is_new = whole_number(posted.get("answer_version")) != downtime.answer_version
        super().__init__(data)

    def build_fields(self) -> dict[str, forms.Field]:
        downtime = self.downtime
        fields = {
            "answer": column_field(downtime, "answer", widget=ParagraphsInput(rows=8)),
            "note": column_field(
                downtime, "note", widget=ParagraphsInput(rows=2), help_text=_("No player sees this.")
            ),
        }
        if downtime.released_at:
            return fields
        if self.campaign.system.has_xp:
            fields["xp"] = number_field(label("xp"), downtime.xp or None, MAX_XP)
        return fields | self._item_fields()

    def _item_fields(self) -> dict[str, forms.Field]:
        # Translators: an answer gives an item to the character, or takes it from them.
        labels = {"give": _("Give %(item)s"), "take": _("Take %(item)s")}
        stored = list(self.downtime.items.all()) if self.downtime.pk else []
        fields = {}
        for each in stored:
            verb = "give" if each.change > 0 else "take"
            label = labels[verb] % {"item": each.item}
            fields[f"{verb}_{each.item_id}"] = number_field(label, abs(each.change), MAX_COUNT)
        items = self.campaign.items.exclude(pk__in=[each.item_id for each in stored])
        offered = {
            "give": items.filter(archived=False),
            "take": items.filter(holdings__character=self.downtime.character),
        }
        choices = [
            (f"item_{verb}_{item.pk}", labels[verb] % {"item": item})
            for verb, rows in offered.items()
            for item in by_name(rows)
        ]
        prompt, gone = _("Give or take an item"), _("That one has just changed. Choose again.")
        for row in ADDED_AT_ONCE if choices else ():
            fields[f"add_{row}"] = forms.ChoiceField(
                label=prompt,
                choices=[("", prompt), *choices],
                required=False,
                error_messages={"invalid_choice": gone},
            )
            fields[f"count_{row}"] = forms.IntegerField(
                label=_("How many"), initial=1, required=False, min_value=1, max_value=MAX_COUNT
            )
        return fields

    @property
    def item_fields(self) -> list[BoundField]:
        return [field for field in self if field.name.partition("_")[0] in SIGNS]

    @property
    def add_rows(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"add_{n}"], self[f"count_{n}"]) for n in ADDED_AT_ONCE if f"add_{n}" in self.fields]

    def clean(self) -> None:
        super().clean()
        if self.downtime.released_at and self.finish is not Finish.CORRECT:
            self.add_error(
                None, _("It has been released since you opened it. What it gives and takes is settled.")
            )
        added = [key.rpartition("_")[2] for _row, key in self.changes_to("add") if key]
        if len(set(added)) < len(added):
            self.add_error(None, _("You have added the same thing twice."))
        if self.errors or not self._is_finished:
            return
        if self._text_is_new:
            self.add_error(None, _("What they wrote has changed since you opened this. Read it again."))
        elif self._answer_is_new:
            self.add_error(None, _("Someone else has changed the answer since you opened this. Check it."))
        elif not (self.downtime.written_at or self._says_anything):
            self.add_error(None, _("They have written nothing, so there is nothing to answer."))

    @property
    def _is_finished(self) -> bool:
        return self.finish in (Finish.NEXT, Finish.RELEASE)

    @property
    def _says_anything(self) -> bool:
        """Whether it has an answer, XP or items."""
        names = ("answer", "xp", *(field.name for field in self.item_fields))
        return any(map(self.cleaned_data.get, names)) or any(key for _row, key in self.changes_to("add"))

    def save(self, by: User) -> None:
        """The caller holds the campaign's lock, and read the downtime under it."""
        downtime, changes, items = self.downtime, self.changes, dict(self._item_changes())
        is_edited = bool(items or changes.keys() & {"answer", "xp"})
        if is_edited:
            downtime.claim_if_empty(by)
        downtime.note = changes.get("note", downtime.note)
        downtime.answer = changes.get("answer", downtime.answer)
        downtime.xp = changes.get("xp", downtime.xp) or 0
        if is_edited or (self._is_finished and downtime.stage is not Stage.ANSWERED):
            downtime.answer_version += 1
            downtime.answered_by, downtime.taken_by = by, downtime.taken_by or by
        if self._is_finished:
            downtime.answered_text_version, downtime.answered_at = downtime.text_version, timezone.now()
        # Saving only a note, or an untouched page that is out of date, leaves a finished answer finished.
        elif not downtime.released_at and (is_edited or not (changes or self._answer_is_new)):
            downtime.answered_text_version = None
            downtime.answered_at = timezone.now() if self._says_anything else None
        downtime.save()
        for item, change in items.items():
            if change:
                downtime.items.update_or_create(item_id=item, defaults={"change": change})
            else:
                downtime.items.filter(item=item).delete()
        # A phone is told of nothing that it can't see.
        is_seen = downtime.released_at and is_edited
        play.live_pages.notify(self.campaign, [downtime.character_id] if is_seen else [])

    def _item_changes(self) -> Iterator[tuple[int, int]]:
        for verb, sign in SIGNS.items():
            yield from ((item, sign * (count or 0)) for item, count in self.changes_to(verb))
        for row, key in self.changes_to("add"):
            if key:
                _item, verb, item = key.split("_")
                yield int(item), SIGNS[verb] * (self.cleaned_data[f"count_{row}"] or 1)
