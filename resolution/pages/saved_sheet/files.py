"""Writing a player's file. It reads only through the code that their phone's pages use."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns import club_words
from characters.catalogue import details
from characters.models import Campaign, Player
from characters.sheets import summaries
from characters.spreadsheets.exporting import downloads
from characters.xp.offers import Buyer
from resolution import clock
from resolution.engine.state import figure_id
from resolution.journal import sessions
from resolution.models import Question
from resolution.pages.phone.context import PlayerPage
from resolution.pages.saved_sheet import pictures
from resolution.pages.saved_sheet.own_messages import MessageBody, OwnMessage, last_recap, own_messages
from resolution.story.countdowns.news import ShownCountdown
from resolution.story.downtime.own_downtimes import OwnDowntime, own_downtimes

STYLE_SHEETS = (
    "css/colours.css",
    "css/common/base.css",
    "css/common/parts.css",
    "css/story/messages.css",
    "css/pages/saved-sheet.css",
)
MAX_NAME_LENGTH = 80
BODIES_KEPT = 500
# The phone shows one sheet at a time. A file may hold several, and must not repeat an id or a landmark.
# Nobody's text can match, because its quotes are escaped.
_UNIQUE_OR_LIVE = re.compile(r' (?:id|aria-label|aria-live)="[^"]*"')


class SheetFile(NamedTuple):
    name: str
    """Without its extension."""
    content: bytes


class ShownMessage(NamedTuple):
    message: OwnMessage
    has_picture: bool
    text: str


class PageWithoutActions(PlayerPage):
    """The phone's page, without its buttons or the hall's countdowns."""

    @property
    def may_use_items(self) -> bool:
        return False

    @property
    def countdowns(self) -> list[ShownCountdown]:
        return []


class UnfoldedDetail(details.ShownDetail):
    """What is folded away would not be printed."""

    @property
    def is_folded(self) -> bool:
        return False


class SheetWriter:
    """Keeps what one campaign's files have in common, for one download."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._catalogue = campaign.catalogue()
        self._details = list(campaign.details.all())
        self._pictures = pictures.HandoutPictures(campaign)
        self._text_of = lru_cache(BODIES_KEPT)(_render_body)

    def files_for(self, players: Iterable[int]) -> Iterator[SheetFile]:
        """In the campaign's language, as they are for others. Each is read after the view has returned."""
        for pk in players:
            if player := self.campaign.players.filter(pk=pk).first():
                with (
                    timezone.override(self.campaign.zone),
                    translation.override(self.campaign.language),
                    club_words.override(self.campaign.club_words),
                ):
                    file = self.file_for(player)
                yield file

    def file_for(self, player: Player) -> SheetFile:
        records = {figure_id(own.id): own for own in summaries.own_characters(player)}
        names = {who: own.name for who, own in records.items()}
        session = sessions.latest(self.campaign)
        messages = own_messages(player)
        recap = last_recap(messages)
        messages.sort(key=lambda each: each is not recap)
        found = self._pictures.for_one_file([each.handout for each in messages if each.handout])
        shown = [ShownMessage(each, each.handout in found, self._text_of(each.body)) for each in messages]
        context = {
            "campaign": self.campaign,
            "language": translation.get_language(),
            "styles": _styles(),
            "saved_at": clock.now(),
            "running": session if session and session.running else None,
            "names": list(names.values()),
            "characters": [
                self._character(PageWithoutActions(player, session, names, who, records)) for who in names
            ],
            "recap": shown.pop(0) if recap else None,
            "downtimes": [(own, _unanswered(own)) for own in own_downtimes(player)],
            "handouts": shown,
        }
        title = " - ".join(filter(None, (player.name, ", ".join(names.values()))))
        html = render_to_string("pages/saved_sheet/file.html", context)
        return SheetFile(dated_name(title or self.campaign.name), pictures.put_in(html.encode(), found))

    def _character(self, page: PlayerPage) -> SafeString:
        if not page.session:
            page.catalogue = self._catalogue
        assert page.sight
        assert page.record
        # Not the fields about the player, such as their email address, because files get forwarded.
        shown = details.shown(self._details, details.FOR_THE_PLAYER, page.record.details)
        context: dict[str, Any] = {
            "campaign": self.campaign,
            "phone": page,
            "sight": replace(page.sight, in_fight=False),
            "figure": page.sight.figure,
            "portrait": page.record.portrait_version and pictures.portrait(page.record.id),
            "details": [UnfoldedDetail(*each) for each in shown],
            "unfolded": True,
        }
        if self.campaign.system.has_xp and not page.sight.figure.sheet.dead:
            character = self.campaign.characters.get(pk=page.record.id)
            context |= {"buyer": Buyer(character, by_player=True), "ledger": character.xp_lines.reverse()}
        html = render_to_string("pages/saved_sheet/character.html", context)
        return mark_safe(_UNIQUE_OR_LIVE.sub("", html))


def dated_name(name: str) -> str:
    """The date comes first, so that no name is one that Windows reserves."""
    return downloads.file_name(f"{timezone.localdate(clock.now())} {name[:MAX_NAME_LENGTH]}")


def _render_body(body: MessageBody | None) -> str:
    return render_to_string("pages/saved_sheet/message_body.html", {"body": body})


def _unanswered(own: OwnDowntime) -> list[Question]:
    answered = {text.question_id for text in own.texts}
    return [each for each in own.period.questions.all() if each.pk not in answered] if own.is_open else []


class Styles(NamedTuple):
    css: SafeString
    digest: str
    """By which the file's content security policy allows these styles, and no others."""


@cache
def _styles() -> Styles:
    css = "".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLE_SHEETS)
    return Styles(mark_safe(css), b64encode(sha256(css.encode()).digest()).decode())
