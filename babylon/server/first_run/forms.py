from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from babylon.server.size_limits import MAX_BACKUP_MB, MB


class RestoreForm(forms.Form):
    LIMIT = format_lazy(
        _("Up to {size} MB. For a larger one, stop the desk and run: babylon restore FILE"),
        size=MAX_BACKUP_MB,
    )

    backup = forms.FileField(label=_("Backup file"), help_text=LIMIT)

    def clean_backup(self) -> UploadedFile:
        backup: UploadedFile = self.cleaned_data["backup"]
        if (backup.size or 0) > MAX_BACKUP_MB * MB:
            raise forms.ValidationError(_("That file is over the limit."))
        return backup
