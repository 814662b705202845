"""Erasing a player from the story and the logs. Nothing else ever rewrites an entry."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.db.models import F, Q, QuerySet

from characters import play
from characters.models import Campaign, Player
from resolution.journal import storage, typed_text
from resolution.models import (
    Downtime,
    DowntimeText,
    FinalState,
    GameSession,
    HandoutPart,
    PlotPart,
    Question,
    Reply,
    SceneHandout,
)


class JournalErasure(play.Erasure):
    def delete_own_words(self, player: Player) -> None:
        player.replies.all().delete()
        player.attendances.all().delete()
        texts = DowntimeText.objects.filter(Q(author=player) | Q(downtime__player=player))
        written = list(texts.values_list("downtime", flat=True))
        texts.delete()
        # A new version, or a page that was left open could save the words again. Its answer stays ready.
        Downtime.objects.filter(pk__in=written).update(
            text_version=F("text_version") + 1,
            answered_text_version=F("answered_text_version") + 1,
            written_on="",
        )
        Downtime.objects.filter(pk__in=written, texts=None).update(written_at=None)
        # An erased player's row may be given another person's name.
        player.downtimes.update(player=None)

    def text_fields(self, campaign: Campaign) -> Iterator[tuple[QuerySet[Any], str]]:
        yield campaign.messages.all(), "text"
        yield Reply.objects.filter(player__campaign=campaign), "text"
        yield HandoutPart.objects.filter(handout__campaign=campaign), "text"
        yield SceneHandout.objects.filter(scene__campaign=campaign), "title"
        yield from ((campaign.handouts.all(), field) for field in ("title", "text"))
        yield from ((campaign.scenes.all(), field) for field in ("title", "gm", "crew", "notes"))
        yield campaign.games.all(), "place"
        yield from ((campaign.plots.all(), field) for field in ("title", "text"))
        yield PlotPart.objects.filter(plot__campaign=campaign), "line"
        yield campaign.downtime_periods.all(), "title"
        yield Question.objects.filter(period__campaign=campaign), "text"
        yield DowntimeText.objects.filter(downtime__period__campaign=campaign), "text"
        yield from ((Downtime.objects.filter(period__campaign=campaign), each) for each in ("answer", "note"))

    def texts_in_logs(self, campaign: Campaign, words: Collection[str]) -> set[str]:
        entries = (
            entry for session in campaign.sessions.all() for entry in storage.containing(session, words)
        )
        return {text for entry in entries for text in typed_text.found_in(entry.command)}

    def rewrite_logs(self, campaign: Campaign, replacements: Mapping[str, str]) -> None:
        """Commands, outcomes and final states change alike, so that a replay still agrees with the log."""
        for session in campaign.sessions.select_for_update():
            if not (entries := storage.containing(session, replacements)):
                continue
            for entry in entries:
                command, outcome = typed_text.replaced((entry.command, entry.outcome), replacements)
                storage.overwrite(session, replace(entry, command=command, outcome=outcome))
            # A reopened session still has the final state of its earlier ending.
            if FinalState.objects.filter(session=session).exists():
                storage.save_final_state(
                    session, typed_text.replaced(storage.final_state(session), replacements)
                )
            GameSession.objects.filter(pk=session.pk).update(cache_version=F("cache_version") + 1)
