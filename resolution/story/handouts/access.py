"""Who may read which part of a handout. It is decided when it is sent or found, and after each edit."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from characters import play
from resolution.models import Delivery, Handout, HandoutPart
from resolution.models.picks import Pick, is_meant_for
from resolution.story.messages.readers import Reader, Readers

Unlocked = Delivery.parts.through


class PhoneContents(NamedTuple):
    """What one phone shows of a handout."""

    for_all: tuple[object, ...]
    parts: dict[int, tuple[object, ...]]


def with_something_to_read(readers: Readers, handout: Handout, among: Sequence[Reader]) -> list[Reader]:
    if not handout.has_only_parts:
        return list(among)
    sheets, parts = readers.sheets(each.id for each in among), handout.parts.all()
    return [each for each in among if any(part.is_for(sheets[each.id]) for part in parts)]


def unlock(readers: Readers, parts: Collection[HandoutPart], deliveries: Collection[Delivery]) -> None:
    """It only adds, so a character keeps a part even if they lose the item that it needed."""
    if parts and deliveries:
        sheets = readers.sheets(each.character_id for each in deliveries)
        rows = [
            Unlocked(delivery=delivery, handoutpart=part)
            for delivery in deliveries
            for part in parts
            if part.is_for(sheets[delivery.character_id])
        ]
        Unlocked.objects.bulk_create(rows, ignore_conflicts=True)


class HandoutEdit:
    """Make one before an edit of a handout is stored, and call `judge` afterwards, in one transaction."""

    def __init__(self, handout_id: int) -> None:
        self._handout_id = handout_id
        # Those that are taken back are judged too, because they can be given again.
        self._deliveries = Delivery.objects.filter(message__handout=handout_id)
        handout = self._stored()
        self._warning = handout.warning
        self._parts = {part.pk: part.terms for part in handout.parts.all()}
        self._shown = self._on_phones(handout)

    def judge(self, readers: Readers) -> list[str]:
        """Notify the phones that change. Return the names of those who lose something."""
        handout, deliveries = self._stored(), list(self._deliveries.select_related("character"))
        changed = [part for part in handout.parts.all() if part.terms != self._parts.get(part.pk)]
        Unlocked.objects.filter(handoutpart__in=changed).delete()
        unlock(readers, changed, deliveries)
        self._deliveries.update(blank=False)
        if handout.has_only_parts:
            self._deliveries.filter(parts=None).update(blank=True)
        self._exclude(handout.picks, deliveries)
        if handout.warning != self._warning:
            handout.messages.update(warning=handout.warning)
            if handout.warning:
                # Whoever opened it earlier has not read the warning.
                self._deliveries.update(opened_at=None)

        before, after = self._shown, self._on_phones(handout)
        differ = [each for each in deliveries if before.get(each.pk) != after.get(each.pk)]
        play.live_pages.notify(handout.campaign, {each.character_id for each in differ})
        kept = {part.pk for part in handout.parts.all()}
        return sorted(
            {each.character.name for each in differ if _loses(before.get(each.pk), after.get(each.pk), kept)}
        )

    def _stored(self) -> Handout:
        return Handout.objects.prefetch_related("parts", "addressees").get(pk=self._handout_id)

    def _exclude(self, picks: list[Pick], deliveries: Iterable[Delivery]) -> None:
        """One to whom a GM gave it, although it was written for others, keeps it."""
        meant = [d.pk for d in deliveries if is_meant_for(picks, d.character_id, d.character.faction_id)]
        self._deliveries.filter(pk__in=meant).update(excluded=False, by_choice=False)
        self._deliveries.exclude(pk__in=meant).filter(by_choice=False).update(excluded=True)

    def _on_phones(self, handout: Handout) -> dict[int, PhoneContents]:
        for_all = (handout.title, handout.text, handout.picture_version, handout.warning)
        return {
            each.pk: PhoneContents(for_all, {part.pk: part.terms for part in each.parts.all()})
            for each in self._deliveries.on_phones().prefetch_related("parts")
        }


def _loses(before: PhoneContents | None, after: PhoneContents | None, kept_parts: set[int]) -> bool:
    """Parts that the GM deleted don't count, because the GM knows of those."""
    return bool(before and (not after or (before.parts.keys() & kept_parts) - after.parts.keys()))
