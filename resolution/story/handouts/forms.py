from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing
from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.campaigns.club_words import label
from characters.catalogue.skill_groups import under_groups
from characters.common.forms import LineField, ParagraphsField, ParagraphsInput
from characters.common.search import by_name
from characters.models import Campaign
from characters.models.catalogue import MAX_LEVEL
from characters.sheets.portraits import images
from characters.sheets.portraits.forms import PictureField
from resolution.actions import fields
from resolution.models import Addressee, Handout, HandoutPart, HandoutPicture
from resolution.story.handouts import access, markdown
from resolution.story.messages.fields import AddressedForm, VersionedForm
from resolution.story.messages.readers import Readers
from resolution.story.plots.fields import offer_plots


class MarkdownField(ParagraphsField):
    def run_validators(self, value: str) -> None:
        # After the check of its length, so that a text that is too long is never parsed.
        super().run_validators(value)
        markdown.validate(value)


MAX_HANDOUTS = 1000
MAX_PARTS = 10
PICTURE_SIDE = 1400
# A backup must stay small enough to be restored through a browser.
MAX_PICTURES_MB = 40
UNSAVED_PICTURE = "unsaved handout picture"
NEEDS = ("skill", "merit", "item")


class PartForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # Translators: the label of the skill, merit or item that a reader must have.
    needs = forms.ChoiceField(label=_("Needs"), required=False)
    level = forms.IntegerField(label=_("Skill level"), min_value=0, max_value=MAX_LEVEL, required=False)
    text = MarkdownField(
        label=_("What they also read"),
        max_length=2000,
        required=False,
        widget=ParagraphsInput(rows=2),
    )

    def __init__(self, *args: Any, choices: list[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields.set_choices(self.fields["needs"], choices)

    @staticmethod
    def initial_for(part: HandoutPart) -> dict[str, Any]:
        needs = next(f"{kind}:{pk}" for kind in NEEDS if (pk := getattr(part, f"{kind}_id")))
        level = part.level if part.skill_id else None
        return {"id": part.pk, "needs": needs, "level": level, "text": part.text}

    def clean(self) -> None:
        if self.cleaned_data.get("text") and self.cleaned_data.get("needs") == "":
            self.add_error("needs", _("Choose what a reader needs."))

    def fill(self, part: HandoutPart, lowest_level: int) -> None:
        needed, pk = self.cleaned_data["needs"].split(":")
        for kind in NEEDS:
            setattr(part, f"{kind}_id", int(pk) if kind == needed else None)
        part.text, part.level = self.cleaned_data["text"], max(self.cleaned_data["level"] or 0, lowest_level)


PartFormSet = forms.formset_factory(
    PartForm, extra=2, max_num=MAX_PARTS, absolute_max=MAX_PARTS + 1, validate_max=True
)


class HandoutForm(AddressedForm, VersionedForm):
    picture = PictureField(PICTURE_SIDE, label=_("A picture"), required=False)
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    class Meta:
        model = Handout
        fields = ["title", "text", "warning", "plot"]
        field_classes = {"title": LineField, "text": MarkdownField}
        widgets = {"text": ParagraphsInput(rows=10)}
        help_texts = {
            "title": _("Players see it once they have opened the handout."),
            "text": _("Markdown works: **bold**, *italic*, # headings, lists and tables. Links don’t."),
        }

    def __init__(self, handout: Handout, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, instance=handout)
        campaign = handout.campaign
        offer_plots(self, campaign, handout.plot_id)
        self.lost_by: list[str] = []
        """Once it is saved, those who can no longer read something that they could."""
        # A deleted character stays ticked, because with nobody ticked anyone could find its tag.
        self.offer_readers(Readers(campaign, None), handout.picks if handout.pk else ())
        stored = (
            [PartForm.initial_for(part) for part in handout.parts.all()] if handout.pk and not data else None
        )
        self.parts = PartFormSet(
            data, initial=stored, prefix="parts", form_kwargs={"choices": _needs(campaign)}
        )

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.parts.is_valid()])

    @property
    def unsaved_picture(self) -> str:
        """For a hidden input, because a browser forgets the file when a form comes back with an error."""
        jpeg = self.cleaned_data.get("picture") if self.is_bound else None
        return signing.Signer(salt=UNSAVED_PICTURE).sign(urlsafe_b64encode(jpeg).decode()) if jpeg else ""

    def _picture_from_last_try(self) -> bytes | None:
        signed = self.data.get("unsaved_picture")
        if not signed or self["remove_picture"].data:
            return None
        try:
            return urlsafe_b64decode(signing.Signer(salt=UNSAVED_PICTURE).unsign(signed))
        except signing.BadSignature:
            raise forms.ValidationError(
                gettext("The picture didn’t arrive whole. Choose it again.")
            ) from None

    def clean_picture(self) -> bytes | None:
        jpeg: bytes | None = self.cleaned_data["picture"] or self._picture_from_last_try()
        if jpeg and self["remove_picture"].data:
            # A new picture replaces the old. Left ticked, this would remove the new one at the next try.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            del self.data["remove_picture"]
        pictures = HandoutPicture.objects.filter(handout__campaign=self.instance.campaign)
        others = pictures.exclude(pk=self.instance.pk)
        size = Sum(Length("jpeg"), default=0)
        if jpeg and len(jpeg) + others.aggregate(size=size)["size"] > MAX_PICTURES_MB * 2**20:
            raise forms.ValidationError(
                gettext("A campaign’s handouts hold up to %(size)d MB of pictures. Remove an old one."),
                params={"size": MAX_PICTURES_MB},
            )
        return jpeg

    def clean(self) -> None:
        if not self.instance.pk and self.instance.campaign.handouts.count() >= MAX_HANDOUTS:
            raise forms.ValidationError(
                ngettext(
                    "A campaign holds up to %(limit)d handout. Delete an old one.",
                    "A campaign holds up to %(limit)d handouts. Delete an old one.",
                    MAX_HANDOUTS,
                ),
                params={"limit": MAX_HANDOUTS},
            )

    @transaction.atomic
    def save_unless_changed(self) -> bool:
        campaign, pk = self.instance.campaign, self.instance.pk
        readers = Readers.locked(campaign)
        edit = access.HandoutEdit(get_object_or_404(campaign.handouts, pk=pk).pk) if pk else None
        saved = super().save_unless_changed()
        if saved and edit:
            self.lost_by = edit.judge(readers)
        elif saved:
            play.live_pages.notify(campaign)
        return saved

    def save_related(self) -> None:
        handout = self.instance
        handout.addressees.all().delete()
        Addressee.objects.bulk_create(Addressee(handout=handout, **asdict(pick)) for pick in self.to)
        self._save_picture(handout, self.cleaned_data["picture"])
        self._save_parts(handout)

    def _save_picture(self, handout: Handout, jpeg: bytes | None) -> None:
        if jpeg:
            HandoutPicture.objects.update_or_create(handout=handout, defaults={"jpeg": jpeg})
        elif self.cleaned_data["remove_picture"]:
            HandoutPicture.objects.filter(handout=handout).delete()
        else:
            return
        handout.picture_version = images.version_of(jpeg) if jpeg else ""
        handout.save(update_fields=["picture_version"])

    def _save_parts(self, handout: Handout) -> None:
        """A part keeps its row, so that its readers keep it if it hasn't changed."""
        stored = handout.parts.in_bulk()
        for form in self.parts:
            if form.cleaned_data.get("text"):
                part = stored.pop(form.cleaned_data["id"], None) or HandoutPart(handout=handout)
                form.fill(part, handout.campaign.system.lowest_level)
                part.save()
        handout.parts.filter(pk__in=stored).delete()


def _needs(campaign: Campaign) -> list[Any]:
    merits = by_name(campaign.merits.all())
    kinds: list[tuple[str, Any, Iterable[Any]]] = [
        *(
            (
                "skill",
                _("Skills · %(group)s") % {"group": each.group} if each.group else _("Skills"),
                each.members,
            )
            for each in under_groups(by_name(campaign.skills.all()), lambda skill: skill)
        ),
        ("merit", label("merits"), [merit for merit in merits if not merit.flaw]),
        ("merit", _("Flaws"), [merit for merit in merits if merit.flaw]),
        ("item", _("Items"), by_name(campaign.items.all())),
    ]
    groups = [(heading, [(f"{kind}:{row.pk}", row.name) for row in rows]) for kind, heading, rows in kinds]
    return [("", "—"), *(group for group in groups if group[1])]
