from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters import play
from characters.common.forms import LineField, ParagraphsField, ParagraphsInput
from characters.models import Campaign, Prop
from resolution.actions import fields
from resolution.actions.forms import SeveralCommandsForm
from resolution.engine.commands import Command
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay.timeline import Timeline
from resolution.models import Handout, Scene, SceneHandout
from resolution.models.games import planned_games
from resolution.story.countdowns.forms import LengthField
from resolution.story.date_fields import DayField, TimeOfDayField
from resolution.story.messages import sending
from resolution.story.messages.fields import VersionedForm
from resolution.story.plots.fields import offer_plots
from resolution.story.scenes import starting
from resolution.story.scenes.alerts import Agenda
from resolution.story.scenes.role_forms import role_forms

MAX_SCENES = 100


def why_no_room(campaign: Campaign) -> str:
    """Empty while another scene can be added."""
    is_full = campaign.scenes.filter(played_in=None).count() >= MAX_SCENES
    full = ngettext(
        "A campaign holds up to %(limit)d scene.", "A campaign holds up to %(limit)d scenes.", MAX_SCENES
    )
    return full % {"limit": MAX_SCENES} if is_full else ""


class SceneForm(VersionedForm):
    countdown_seconds = LengthField(required=False, help_text=_("As in 5, or 2:30."))
    handouts = forms.ModelMultipleChoiceField(
        Handout.objects.none(),
        label=_("Handouts to send"),
        help_text=_("Each goes to the readers chosen on the handout."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Scene
        fields = [
            "title",
            "game",
            "plot",
            "day",
            "time",
            "place",
            "gm",
            "crew",
            "notes",
            "countdown_name",
            "countdown_seconds",
            "countdown_public",
        ]
        field_classes = {
            **dict.fromkeys(("title", "place", "gm", "crew", "countdown_name"), LineField),
            "day": DayField,
            "time": TimeOfDayField,
            "notes": ParagraphsField,
        }
        help_texts = {
            "day": _("For a game of several days."),
            "place": _("The fight takes this name, so players may see it in a recap."),
        }
        widgets = {"notes": ParagraphsInput(rows=5)}

    def __init__(self, scene: Scene, data: Mapping[str, Any] | None = None, *, fights: bool) -> None:
        super().__init__(data, instance=scene)
        field = self.fields["handouts"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = scene.campaign.handouts.only("title", "campaign")
        field.initial = list(scene.handouts.values_list("handout", flat=True)) if scene.pk else []
        if not fights:
            self.fields["place"].help_text = ""
        self.roles = role_forms(scene, data, fights=fights)
        self._offer_games(scene)
        offer_plots(self, scene.campaign, scene.plot_id)

    def _offer_games(self, scene: Scene) -> None:
        games, field = scene.campaign.games, self.fields["game"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = planned_games(scene.campaign) | games.filter(pk=scene.game_id or 0)
        field.empty_label = _("Whichever is played first")
        field.error_messages["invalid_choice"] = _("That game has started, or is cancelled. Choose again.")
        if not field.queryset.exists():
            del self.fields["game"]

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.roles.is_valid()])

    def clean(self) -> None:
        chosen = self.cleaned_data
        name, seconds = chosen.get("countdown_name"), chosen.get("countdown_seconds")
        if seconds and name == "":
            self.add_error("countdown_name", _("Give the countdown a name."))
        if name and seconds == 0:
            self.add_error("countdown_seconds", _("Give the countdown a length."))
        if not self.instance.pk and (full := why_no_room(self.instance.campaign)):
            raise forms.ValidationError(full)

    def save_related(self) -> None:
        scene = self.instance
        if {"day", "time"} & {*self.changed_data}:
            Scene.objects.filter(pk=scene.pk).update(skipped_in=None, put_off_until=None)
        scene.roles.filter(pk__in=[role.pk for role in scene.roles_in_use]).delete()
        scene.roles.add(*self.roles.roles(), bulk=False)
        scene.handouts.all().delete()
        chosen = self.cleaned_data["handouts"].order_by("pk")
        SceneHandout.objects.bulk_create(
            SceneHandout(scene=scene, handout=each, title=each.title) for each in chosen
        )
        play.live_pages.notify(scene.campaign)


class StartSceneForm(SeveralCommandsForm):
    slug = "start-scene"
    title = _("Scene")
    submit = _("Start it")
    template = "story/scenes/start.html"
    secret = None

    scene = fields.IdField()

    @cached_property
    def planned(self) -> Scene | None:
        campaign = self.actor.campaign
        scene = campaign.scenes.filter(pk=fields.whole_number(self.data.get("scene")) or 0).first()
        return scene and Agenda(campaign, self.actor.live_session, self.actor.moment.at).carried_over(scene)

    @cached_property
    def start(self) -> starting.SceneStart | None:
        if not self.planned or self.planned.played_in_id or self.actor.timeline.state.ended:
            return None
        return starting.SceneStart.in_session(self.planned, self.actor.timeline)

    def plan(self) -> list[Command]:
        """It can't be tried first, because making its commands stores messages."""
        return []

    def commands_to_record(self, whole: Timeline, key: str) -> Iterator[Command]:
        if not (scene := self.actor.campaign.scenes.filter(pk=self.cleaned_data["scene"]).first()):
            raise Refused(Code.NOT_OPEN)
        if scene.played_in_id:
            raise Refused(Code.ALREADY_STARTED)
        start, author = starting.SceneStart.in_session(scene, whole), self.actor.author
        # A page sends back the digest of what it said would be left out. A prop has no page.
        if not isinstance(author, Prop) and start.digest not in ("", self.data.get("left_out", "")):
            raise Refused(Code.LEAVES_OUT)
        opening, *brought = start.plan.entries
        yield opening.with_changes(left_out=tuple(dict.fromkeys(start.own_omissions)))
        yield from brought
        yield from (sending.deliver(recipients, author, key) for recipients in start.handout_recipients)
