"""Sending a message from the Messages page, and what a player types."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.common import tokens
from resolution.messaging.fields import AddressedForm, LineOfTextField
from resolution.messaging.reach import Draft
from resolution.messaging.readers import Readers
from resolution.models import Handout, Message
from resolution.models.picks import Pick


class SendForm(AddressedForm):
    """A quick line, or else the handout that it is given."""

    text = LineOfTextField(label=_("A quick line"))
    warning = forms.BooleanField(label=_("This warns them that they could die"), required=False)
    absent_too = forms.BooleanField(
        label=_("Groups include those who are not in the session"), required=False
    )
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, readers: Readers, handout: Handout | None, data: QueryDict | None, to: list[Pick]
    ) -> None:
        super().__init__(data)
        self.handout = handout
        self.offer_readers(readers, [pick for pick in to if not pick.is_deleted])
        if handout:
            del self.fields["text"], self.fields["warning"]
            self.initial["seen"] = handout.version
        if not readers.state:
            del self.fields["absent_too"]

    def clean(self) -> None:
        seen = self.cleaned_data.pop("seen", None)
        if self.handout and seen not in (None, self.handout.version):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = self.handout.version
            raise forms.ValidationError(
                _("This handout has been edited since you opened this page. Read it again first.")
            )
        if not self.to and not self.errors.keys() & {"groups", "characters"}:
            raise forms.ValidationError(_("Tick whom it is for."))

    def draft(self) -> Draft:
        chosen = {
            name: value for name, value in self.cleaned_data.items() if name not in AddressedForm.base_fields
        }
        return Draft(self.to, handout=self.handout, **chosen)


class RewordForm(forms.Form):
    text = LineOfTextField(label=_("The line, as their phones show it"))
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, message: Message, data: QueryDict | None = None) -> None:
        self.stored, self.version = message.text, sha256(message.text.encode()).hexdigest()[:12]
        self.overtaken = False
        super().__init__(data, initial={"text": self.stored, "seen": self.version})

    def clean(self) -> None:
        seen, text = self.cleaned_data.get("seen"), self.cleaned_data.get("text")
        if seen and seen != self.version and text not in (None, self.stored):
            self.overtaken = True
            self.data = {"text": text, "seen": self.version}
            raise forms.ValidationError(
                _("Someone has since changed it to “%(text)s”. Press again to replace that."),
                params={"text": self.stored},
            )


class AnswerForm(forms.Form):
    text = LineOfTextField(label=_("Answer the GMs"), help_text=_("Only the GMs see it."))


class TagForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the tag"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    character = forms.TypedChoiceField(label=_("Who is looking?"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, characters: list[tuple[int, str]], data: QueryDict | None, **initial: Any) -> None:
        super().__init__(data, initial={**initial, "character": characters[0][0]})
        field = self.fields["character"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = characters
        if len(characters) == 1:
            field.widget = forms.HiddenInput()

    @property
    def sends_itself(self) -> bool:
        """After a scan, unless the player must choose a character."""
        return not self.is_bound and bool(self.initial["code"]) and self["character"].is_hidden

    def clean_code(self) -> str:
        return tokens.normalise_code(self.cleaned_data["code"])
