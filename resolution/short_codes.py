"""Signing a phone in with a typed code. Attempts are rate-limited, so that guessing is impractical."""

from datetime import timedelta

from django import forms
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from characters.models import Player
from characters.tokens import CODE_LENGTH, as_typed
from resolution import sessions
from resolution.models import CodeGuess

WINDOW = timedelta(minutes=1)
FROM_ONE_ADDRESS = 10
FROM_EVERYONE = 60


class TooManyGuessesError(Exception):
    pass


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your code"),
        max_length=40,
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        code = as_typed(self.cleaned_data["code"])
        if len(code) != CODE_LENGTH:
            raise forms.ValidationError(
                _("A code has %(length)d letters and digits, and that has %(typed)d."),
                params={"length": CODE_LENGTH, "typed": len(code)},
            )
        return code


def player_for(code: str, address: str) -> Player | None:
    """The player who has this code, if their campaign has a running session.

    Over a rate limit, this raises TooManyGuessesError without checking the code, even a correct one.
    """
    source, now = salted_hmac(__name__, address, algorithm="sha256").hexdigest(), timezone.now()
    # Checked before any write, so that a flood of guesses never makes a GM's tap wait for the database.
    if _room(source) <= 0:
        raise TooManyGuessesError
    CodeGuess.objects.filter(at__lte=now - WINDOW).delete()
    # Save the guess and then count again, so that simultaneous guesses are all counted.
    guess = CodeGuess.objects.create(source=source, at=now)
    if _room(source) < 0:
        guess.delete()
        raise TooManyGuessesError
    player = Player.objects.select_related("campaign").filter(code=code).first()
    if not (player and sessions.running(player.campaign)):
        return None
    guess.delete()
    return player


def _room(source: str) -> int:
    recent = CodeGuess.objects.filter(at__gt=timezone.now() - WINDOW)
    counts: dict[str, int] = recent.aggregate(all=Count("pk"), own=Count("pk", filter=Q(source=source)))
    return min(FROM_ONE_ADDRESS - counts["own"], FROM_EVERYONE - counts["all"])
