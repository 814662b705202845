"""The print pack: the players' cards and the GM's roster."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.campaigns.club_words import standard_or_own, with_words_lazy
from characters.catalogue import details
from characters.common.search import search_key
from characters.models import Player
from characters.players import player_links
from resolution.engine.state import Figure, figure_id
from resolution.journal import sessions
from resolution.pages.desk.context import Desk
from resolution.pages.door import arrivals
from resolution.play.cast.rules import new_figure
from resolution.sight import without_secrets

# A card is a sixth of a page, and grows to fit its content. With more lines than this, it is full width.
LINES_ON_A_NARROW_CARD = 16
LETTERS_TO_A_LINE = 18
PARTS = {
    "cards": _("Character cards"),
    "roster": with_words_lazy(
        standard_or_own("gm", _("The GM’s roster"), _("Roster, for %(gms_word)s only"))
    ),
    "rules": _("The rules"),
}


class PackForm(forms.Form):
    parts = forms.MultipleChoiceField(
        label=_("What to print"),
        choices=PARTS,
        initial=list(PARTS),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one.")},
    )
    badges = forms.CharField(
        label=_("Only the cards with these badge numbers"),
        help_text=_("As in 3, 17. Leave it empty for every card."),
        max_length=4000,
        required=False,
    )

    def __init__(self, desk: Desk, query: QueryDict | None = None) -> None:
        super().__init__(query)
        self.desk = desk
        offered = dict(PARTS)
        if not desk.role.runs_play:
            del offered["roster"]
        elif desk.agenda.scenes:
            offered["tonight"] = _("The scenes")
        parts = self.fields["parts"]
        assert isinstance(parts, forms.ChoiceField)
        parts.choices, parts.initial = offered, list(offered)

    def clean_badges(self) -> set[int]:
        typed = re.findall(r"[^\s,;#]+", self.cleaned_data["badges"])
        known = set(arrivals.expected(self.desk).values_list("number", flat=True))
        if unknown := [each for each in typed if not each.isdecimal() or int(each) not in known]:
            raise forms.ValidationError(
                ngettext(
                    "No living player’s character has the badge number %(badges)s.",
                    "No living player’s character has the badge numbers %(badges)s.",
                    len(unknown),
                ),
                params={"badges": ", ".join(unknown)},
            )
        return set(map(int, typed))


@dataclass(frozen=True)
class Card:
    figure: Figure
    player: Player | None
    player_pass: arrivals.PlayerPass | None
    printed_details: Sequence[details.ShownDetail] = ()
    portrait_version: str = ""

    @property
    def wide(self) -> bool:
        sheet = self.figure.sheet
        names = [
            *(held.skill.name for held in sheet.levels),
            *{held.skill.group for held in sheet.levels if held.skill.group},
            *(merit.title for merit in sheet.merits),
            *(thing.name for things in (sheet.weapons, sheet.armour, sheet.conditions) for thing in things),
            *(value for _detail, value in self.printed_details),
        ]
        counted = len(sheet.items) + len(sheet.pools)
        return counted + sum(1 + len(name) // LETTERS_TO_A_LINE for name in names) > LINES_ON_A_NARROW_CARD


class RosterRow(NamedTuple):
    figure: Figure
    player: str
    absent: bool
    killer: Figure | None


def cards(request: HttpRequest, desk: Desk, badges: set[int]) -> list[Card]:
    wanted = arrivals.expected(desk).filter(number__in=badges) if badges else arrivals.expected(desk)
    characters = list(wanted.with_sheets().select_related("player"))
    # While it is read-only, those who have no link yet get a card with no code.
    if not desk.campaign.is_read_only:
        player_links.give_players(desk.campaign, characters, desk.user)
    # The Door prints cards as on record, since what has happened in play may be secret.
    in_play = desk.running_state.figures if desk.role.runs_play else {}
    defined, catalogue, made = desk.campaign.details.all(), desk.campaign.catalogue(), []
    passes = arrivals.lasting_passes(request, desk, {each.player for each in characters if each.player})
    for character in characters:
        who = figure_id(character.pk)
        figure = in_play.get(who) or new_figure(who, character.sheet(), catalogue)
        player = character.player
        printed = details.shown(
            defined, details.ON_THE_CARD, character.details, player.details if player else {}
        )
        made.append(
            Card(
                without_secrets(figure),
                player,
                passes.get(player) if player else None,
                printed,
                character.portrait_version,
            )
        )
    # Wide cards come last, so that the others fit six to a page.
    return sorted(made, key=lambda card: card.wide)


def roster(desk: Desk) -> list[RosterRow]:
    """Everyone in the session, in their current state, and every other active character, as stored."""
    state, characters = desk.running_state, desk.campaign.characters
    players = dict(characters.values_list("pk", "player__name"))
    on_file = {figure_id(sheet.character): sheet for sheet in sessions.sheets(characters.active())}
    catalogue = desk.campaign.catalogue()
    figures = {who: new_figure(who, sheet, catalogue) for who, sheet in on_file.items()} | {
        who: figure for who, figure in state.figures.items() if figure.present or not figure.is_extra
    }
    present = {figure.id for figure in state.present}
    killers = {victim: state.figures[each.killer] for victim, each in state.declarations.items()}
    return [
        RosterRow(
            figure,
            players.get(figure.sheet.character or 0) or "",
            desk.running and figure.id not in present,
            killers.get(figure.id),
        )
        for figure in sorted(figures.values(), key=paper_order)
    ]


def paper_order(figure: Figure) -> tuple[bool, str, int]:
    """The order of both the printed roster and the grid, so that a GM can copy from one to the other."""
    return figure.sheet.npc, search_key(figure.sheet.name), figure.copy
