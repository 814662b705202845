from datetime import date, datetime, timedelta

from django.db import models, transaction
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy
from characters.models import Campaign
from resolution.models.games import LATEST_START, Game
from resolution.models.handouts import Handout
from resolution.models.picks import PickKind, StoredPick
from resolution.models.plots import Plot
from resolution.models.sessions import GameSession


class Scene(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    title = models.CharField(_("title"), max_length=60)
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, blank=True, related_name="scenes", verbose_name=_("game")
    )
    plot = models.ForeignKey(
        Plot, models.SET_NULL, null=True, blank=True, related_name="scenes", verbose_name=_("plot")
    )
    day = models.DateField(_("day"), null=True, blank=True)
    time = models.TimeField(_("time"), null=True, blank=True)
    place = models.CharField(_("place"), max_length=60, blank=True)
    gm = models.CharField(label_lazy("gm"), max_length=60, blank=True)
    crew = models.CharField(_("crew"), max_length=200, blank=True)
    notes = models.TextField(_("notes"), max_length=10_000, blank=True)
    countdown_name = models.CharField(_("countdown"), max_length=60, blank=True)
    countdown_seconds = models.PositiveIntegerField(_("length"), default=0)
    countdown_public = models.BooleanField(_("public: show it on phones and the wall"), default=False)
    version = models.PositiveIntegerField(default=0, help_text="Raised by each edit.")

    played_in = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="played_scenes")
    skipped_in = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="+")
    put_off_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def copy(self) -> "Scene":
        """A new scene like this one, not yet played. A day or a game that has passed is left out."""
        again = Scene.objects.get(pk=self.pk)
        again.pk = again.played_in = again.skipped_in = again.put_off_until = None
        if again.day and again.day < timezone.localdate():
            again.day = None
        if again.game and not again.game.is_planned:
            again.game = None
        again.save()
        rows: list[Role | SceneHandout] = [*self.roles.all(), *self.handouts.all()]
        for row in rows:
            row.pk, row.scene = None, again
            row.save()
        return again

    @property
    def roles_in_use(self) -> list["Role"]:
        """A group is listed only for the fight. Without fights it is kept, in case they come back."""
        return [role for role in self.roles.all() if self.campaign.has_fights or not role.is_group]

    @property
    def when(self) -> str:
        day = date_format(self.day, "SHORT_WEEKDAY_DAY") if self.day else ""
        return f"{day} {time_format(self.time)}".strip() if self.time is not None else day

    def move_to(self, game: Game | None, first_day: date | None) -> None:
        """From its own game, without saving. A scene for the second day of one is for that of the other."""
        if self.day and self.game:
            self.day = first_day and first_day + (self.day - self.game.day)
        self.game = game

    def day_is_before(self, start: datetime) -> bool:
        """Whether it is left over from a day before a session that starts then."""
        return bool(self.day and self.day < timezone.localdate(start - LATEST_START))

    def time_in(self, session: GameSession) -> datetime | None:
        """With no day, when its time first comes in that session, which may be after midnight."""
        if self.time is None:
            return None
        if self.day:
            return datetime.combine(self.day, self.time, timezone.get_current_timezone())
        earliest = timezone.localtime(session.started_at - LATEST_START)
        at = datetime.combine(earliest.date(), self.time, earliest.tzinfo)
        return at if at >= earliest else at + timedelta(days=1)

    def due_in(self, session: GameSession) -> datetime | None:
        """When it joins the alerts."""
        at = self.time_in(session)
        is_settled = self.played_in_id or self.skipped_in_id == session.pk
        if not at or is_settled or self.day_is_before(session.started_at):
            return None
        return max(at, self.put_off_until or at)


class Role(StoredPick):
    """Someone whom a scene brings or needs, or puts in its fight."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="roles")
    copies = models.PositiveSmallIntegerField(default=0, help_text="With 0, the NPC comes in person.")
    hidden = models.BooleanField(default=False)
    reveals = models.BooleanField(
        default=False, help_text="Without it, an NPC who is hidden in play stays so."
    )
    side = models.CharField(max_length=30, blank=True, help_text="With none, they are not in the fight.")

    @property
    def is_group(self) -> bool:
        return self.kind != PickKind.CHARACTER


class SceneHandout(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="handouts")
    handout = models.ForeignKey(Handout, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=80, help_text="Kept so that a deleted handout can be named.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.handout.title if self.handout else self.title
