from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.accounts.roles import ROLE_DESCRIPTIONS, CrewRole
from characters.common.forms import described_label
from characters.models import Campaign, Invitation

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": _("That name and password don’t match. Check both and try again.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")

    def clean_username(self) -> str:
        """Ignore the name's case, because phones add capitals automatically.

        Failed attempts with different capitals then also count towards the same lockout.
        """
        typed: str = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed


class NewAccountForm(auth.UserCreationForm[User]):
    class Meta(auth.UserCreationForm.Meta):  # type: ignore[name-defined,misc]
        labels = {"username": _("Your name")}
        help_texts = {
            "username": _("One word. You sign in with it, and the log shows it beside what you enter.")
        }
        error_messages = {
            "username": {
                "invalid": _("Use letters, digits, dots and hyphens, with no spaces."),
                "unique": _("Someone here already has that name. Choose another."),
            }
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("The password again")
        self.fields["password2"].help_text = ""


class PasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("The new password again")
        self.fields["new_password2"].help_text = ""


class InvitationForm(forms.ModelForm[Invitation]):
    role = forms.ChoiceField(label=_("Role"), widget=forms.RadioSelect, initial=CrewRole.GM)

    class Meta:
        model = Invitation
        fields = ["label", "role"]
        help_texts = {"label": _("Optional. It only helps you tell invitations apart.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field, roles = self.fields["role"], self.instance.campaign.roles
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(role.value, described_label(role.label, ROLE_DESCRIPTIONS[role])) for role in roles]


class MemberRoleForm(forms.Form):
    def __init__(self, campaign: Campaign, data: QueryDict) -> None:
        super().__init__(data)
        choices = [(role.value, role.label) for role in campaign.roles]
        self.fields["role"] = forms.TypedChoiceField(choices=choices, coerce=CrewRole)
