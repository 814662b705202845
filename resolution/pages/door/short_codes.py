"""Signing a phone in with a typed code. Attempts are rate-limited, so that guessing is impractical."""

from datetime import timedelta

from django import forms
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.common.tokens import CODE_LENGTH, normalise_code
from characters.models import DoorCode, Player
from characters.players import phones
from resolution.journal import sessions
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
        code = normalise_code(self.cleaned_data["code"])
        if len(code) != CODE_LENGTH:
            raise forms.ValidationError(
                ngettext(
                    "A code has %(length)d letter or digit, and that has %(typed)d.",
                    "A code has %(length)d letters and digits, and that has %(typed)d.",
                    CODE_LENGTH,
                ),
                params={"length": CODE_LENGTH, "typed": len(code)},
            )
        return code


def look_up(code: str, address: str) -> tuple[Player, str] | None:
    """The player whom this code opens, and its link's token, if their campaign has a running session.

    Over a rate limit, this raises TooManyGuessesError without checking the code, even a correct one.
    """
    source, now = salted_hmac("short code guess", address, algorithm="sha256").hexdigest(), timezone.now()
    # Checked before any write, so that a flood of guesses never makes a GM's tap wait for the database.
    if _guesses_left(source) <= 0:
        raise TooManyGuessesError
    CodeGuess.objects.filter(at__lte=now - WINDOW).delete()
    # Save the guess and then count again, so that simultaneous guesses are all counted.
    guess = CodeGuess.objects.create(source=source, at=now)
    if _guesses_left(source) < 0:
        guess.delete()
        raise TooManyGuessesError
    match = Player.objects.filter(code=code).first() or DoorCode.waiting().filter(code=code).first()
    player = match and phones.player_by_token(match.token)
    if not (match and player and sessions.running(player.campaign)):
        return None
    guess.delete()
    return player, match.token


def _guesses_left(source: str) -> int:
    recent = CodeGuess.objects.filter(at__gt=timezone.now() - WINDOW)
    counts: dict[str, int] = recent.aggregate(all=Count("pk"), own=Count("pk", filter=Q(source=source)))
    return min(FROM_ONE_ADDRESS - counts["own"], FROM_EVERYONE - counts["all"])
