from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from characters import portraits
from characters.edits import RefusedError


class PortraitForm(forms.Form):
    photo = forms.FileField(
        label=_("A photograph"),
        help_text=_("Up to 15 MB and 50 megapixels. It is made smaller, and where it was taken is not kept."),
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def clean_photo(self) -> bytes:
        photo: UploadedFile = self.cleaned_data["photo"]
        if (photo.size or 0) > portraits.MAX_BYTES:
            raise forms.ValidationError(_("That picture is over 15 MB. Choose a smaller one."))
        try:
            return portraits.shrink(photo)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
