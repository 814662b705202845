from datetime import date, datetime
from typing import Any

from django import forms
from django.db.models import F
from django.forms.utils import from_current_timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.common.forms import LineField
from characters.models import Player
from resolution import live
from resolution.models import Attendance, Game
from resolution.models.games import current_day, planned_games
from resolution.story.date_fields import CLOCKS_CHANGE, DayField, TimeOfDayField
from resolution.story.messages.fields import VersionedForm
from resolution.story.notifying import notify_everyone

MAX_PLANNED = 50


class GameForm(VersionedForm):
    class Meta:
        model = Game
        fields = ["day", "time", "end_time", "place"]
        field_classes = {
            "day": DayField,
            "time": TimeOfDayField,
            "end_time": TimeOfDayField,
            "place": LineField,
        }
        help_texts = {"end_time": _("Optional, for players’ calendars.")}

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day != self.instance.day and day < current_day(self.instance.campaign):
            raise forms.ValidationError(_("That day has passed."))
        return day

    def clean(self) -> None:
        campaign, day, time = (
            self.instance.campaign,
            self.cleaned_data.get("day"),
            self.cleaned_data.get("time"),
        )
        if day and time is not None:
            try:
                from_current_timezone(datetime.combine(day, time))
            except forms.ValidationError:
                self.add_error("time", CLOCKS_CHANGE)
        if campaign.games.filter(day=day, time=time).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("There is already a game on that day and time. See under Games."))
        if planned_games(campaign).exclude(pk=self.instance.pk).count() >= MAX_PLANNED:
            raise forms.ValidationError(
                ngettext(
                    "Announce up to %(limit)d game ahead.",
                    "Announce up to %(limit)d games ahead.",
                    MAX_PLANNED,
                ),
                params={"limit": MAX_PLANNED},
            )

    def save_related(self) -> None:
        game = self.instance
        if "day" in self.changed_data:
            for pk, day in game.scenes.filter(played_in=None, day__isnull=False).values_list("pk", "day"):
                moved = game.day + (day - self.initial["day"])
                game.scenes.filter(pk=pk).update(day=moved, version=F("version") + 1)
        notify_everyone(game.campaign)


class AttendanceForm(forms.Form):
    """`day` is the one that the page showed."""

    day = forms.DateField(widget=forms.HiddenInput)
    answer = forms.ChoiceField(label=_("Answer"), choices=Attendance.Answer.choices, required=False)

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data)
        self.game = game

    def clean(self) -> None:
        game = self.game
        if game.is_cancelled:
            raise forms.ValidationError(_("That game has been cancelled."))
        if not game.is_planned:
            raise forms.ValidationError(_("That game has started, or its day has passed."))
        if self.cleaned_data.get("day", game.day) != game.day:
            moved = _("The game has moved to %(day)s. Answer again for that day.")
            raise forms.ValidationError(moved, params={"day": game})

    def save(self, player: Player) -> None:
        """With no answer, theirs is forgotten."""
        game, answer = self.game, self.cleaned_data["answer"]
        if answer:
            values = {"answer": answer, "day": game.day, "game_version": game.version}
            game.attendances.update_or_create(player=player, defaults=values)
        else:
            game.attendances.filter(player=player).delete()
        live.announce([live.desk(game.campaign_id), live.viewer(player)])
