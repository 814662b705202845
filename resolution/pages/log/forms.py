from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy
from characters.common.search import search_key
from resolution.actions import fields
from resolution.engine.commands import Topic
from resolution.engine.replay.timeline import Timeline
from resolution.narration.formatting import clock_in
from resolution.pages.log.rows import LogRow, log_rows
from resolution.play.fights.rules import StartFight

TOPICS = {
    Topic.TESTS: _("Tests"),
    Topic.CONTESTS: _("Contests"),
    Topic.TASKS: _("Tasks"),
    Topic.ATTACKS: _("Attacks"),
    Topic.HARM: _("Harm"),
    Topic.HEALING: _("Healing"),
    Topic.DEATH: _("Death"),
    Topic.FIGHTS: _("Fights"),
    Topic.GEAR: _("Gear"),
    Topic.SUPPLIES: _("Items and pools"),
    Topic.STORY: _("Notes, conditions, countdowns and scenes"),
    Topic.MESSAGES: _("Messages and tags"),
    # Translators: Players' calls for a GM.
    Topic.CALLS: _("Calls"),
    Topic.CAST: _("Arrivals and departures"),
    Topic.CORRECTIONS: _("Corrections"),
}


class LogFilter(forms.Form):
    text = forms.CharField(label=_("Search"), max_length=100, required=False, widget=forms.SearchInput)
    character = forms.ChoiceField(label=_("Character"), required=False)
    # Translators: Of entry.
    kind = forms.ChoiceField(label=_("Kind"), required=False)
    gm = forms.ChoiceField(label=label_lazy("gm"), required=False)
    fight = forms.TypedChoiceField(label=_("Fight"), coerce=int, required=False)
    before = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, timeline: Timeline, query: QueryDict) -> None:
        super().__init__(query)
        self.timeline, entries = timeline, timeline.entries
        entered = {entry.command.topic for entry in entries}
        # Only what this session has is offered, so one system never shows the other's words.
        cast = sorted(timeline.state.figures.values(), key=lambda figure: search_key(figure.name))
        self._set_choices("character", [(figure.id, figure.name) for figure in cast])
        self._set_choices("kind", [(topic.value, TOPICS[topic]) for topic in Topic if topic in entered])
        authors = sorted({entry.author.name for entry in entries})
        self._set_choices("gm", [(name, name) for name in authors if name])
        fights = [entry for entry in entries if isinstance(entry.command, StartFight) and entry.outcome.round]
        named = [(f.number, f"{clock_in(f.at, timeline.span)} {vars(f.command)['name']}") for f in fights]
        self._set_choices("fight", named)
        if not fights:
            del self.fields["fight"]

    def rows(self) -> Iterator[LogRow]:
        return filter(self._matches, log_rows(self.timeline)) if self.is_valid() else iter(())

    def _set_choices(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        # Translators: The choice that turns off a filter, whether by character, kind, GM or fight.
        fields.set_choices(self.fields[name], [("", _("Any")), *choices])

    def _matches(self, row: LogRow) -> bool:
        wanted, entry = self.cleaned_data, row.entry
        if wanted["before"] and entry.number >= wanted["before"]:
            return False
        who, fight = wanted["character"], wanted.get("fight")
        return (
            (not who or who in entry.outcome.names or who in row.as_entered.outcome.names)
            and (not wanted["kind"] or entry.command.topic == wanted["kind"])
            and (not wanted["gm"] or entry.author.name == wanted["gm"])
            and (not fight or bool(entry.outcome.round and entry.outcome.round.fight == fight))
            and (not wanted["text"] or search_key(wanted["text"]) in search_key(f"{row.original} {row.text}"))
        )
