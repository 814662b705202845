"""Telling players things, and starting a scene."""

from functools import cached_property

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Prop
from resolution import journal
from resolution.actions import fields
from resolution.actions.base import ActionForm
from resolution.messaging import sending
from resolution.messaging.fields import LineOfTextField, PicksField
from resolution.messaging.reach import Draft
from resolution.messaging.readers import Readers
from resolution.models import Handout, Scene
from resolution.models.picks import Kind, Pick
from resolution.rules.commands import Command
from resolution.rules.state import Figure
from resolution.scenes import starting

HANDOUTS_UNFOLDED = 12


class PreparedForm(ActionForm):
    """It stores messages as it is entered, so it can't be tried out. A GM chose what a scene involves."""

    def plan(self) -> list[Command]:
        return []


class TellForm(PreparedForm):
    slug = "tell"
    title = _("Tell")
    submit = _("Send the line")
    template = "actions/tell.html"
    picks_many = "who"
    tucked = ()
    secret = None

    who = fields.FiguresField(required=False)
    groups = PicksField(label=_("Or whole groups"))
    text = LineOfTextField(label=_("A quick line"), required=False)
    warning = forms.BooleanField(label=_("This warns them that they could die"), required=False)
    handout = fields.IdField(required=False)

    def prepare(self) -> None:
        groups = self.fields["groups"]
        assert isinstance(groups, PicksField)
        groups.offer(Readers(self.actor.campaign, self.state).groups)

    @cached_property
    def _handouts(self) -> list[Handout]:
        """Newest first. A tag's handout is for finding, unless it is also written for someone."""
        handouts = self.actor.campaign.handouts.filter(tag_code="") | self.actor.campaign.handouts.filter(
            addressees__isnull=False
        )
        return list(handouts.distinct().prefetch_related("addressees__character"))

    @property
    def newest_handouts(self) -> list[Handout]:
        return self._handouts[:HANDOUTS_UNFOLDED]

    @property
    def older_handouts(self) -> list[Handout]:
        return self._handouts[HANDOUTS_UNFOLDED:]

    @property
    def subject(self) -> Figure | None:
        return None

    @property
    def carried(self) -> list[tuple[str, str]]:
        """A handout is chosen by the button that sends it, so a refused one must not stay chosen."""
        return [(name, value) for name, value in super().carried if name != "handout"]

    def clean_handout(self) -> Handout | None:
        pk = self.cleaned_data["handout"]
        if pk is None:
            return None
        if not (handout := self.actor.campaign.handouts.filter(pk=pk).first()):
            raise forms.ValidationError(_("That handout has been deleted."))
        return handout

    def clean(self) -> None:
        chosen = self.cleaned_data
        handout = chosen.get("handout")
        if self.errors:
            return
        if handout and chosen["text"]:
            raise forms.ValidationError(_("Send the line first, or clear it. A handout goes by itself."))
        if not (handout or chosen["text"]):
            self.add_error("text", forms.ValidationError(_("Type what to tell them."), code="required"))
        elif not (chosen["who"] or chosen["groups"] or (handout and handout.picks)):
            raise forms.ValidationError(_("Pick whom it is for."), code="required")

    def enter(self, key: str) -> journal.Receipt:
        chosen = self.cleaned_data
        named = [Pick(Kind.CHARACTER, f.name, f.sheet.character) for f in self.picked if not f.is_extra]
        to = [*named, *chosen["groups"]] if chosen["who"] or chosen["groups"] else chosen["handout"].picks
        extras = [figure.name for figure in self.picked if figure.is_extra]
        draft = Draft(to, chosen["text"], chosen["handout"], chosen["warning"], extras=extras)
        return sending.send_in(self.actor.live_session, draft, self.actor.author, key)


class StartSceneForm(PreparedForm):
    slug = "start-scene"
    title = _("Scene")
    submit = _("Start it")
    template = "actions/scene.html"
    secret = None

    scene = fields.IdField()

    @cached_property
    def planned(self) -> Scene | None:
        return self.actor.campaign.scenes.filter(pk=fields.whole_number(self.given.get("scene")) or 0).first()

    @cached_property
    def start(self) -> starting.Start | None:
        scene = self.planned
        return (
            None if not scene or scene.played_in_id else starting.Start.in_session(scene, self.actor.timeline)
        )

    def enter(self, key: str) -> journal.Receipt:
        author = self.actor.author
        shown = None if isinstance(author, Prop) else self.given.get("left_out", "")
        return starting.start(self.actor.live_session, self.cleaned_data["scene"], author, key, shown=shown)
