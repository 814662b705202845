"""A form carries a random key, so that sending it twice acts once.

Back can bring a page again with its old key. So a key counts only together with the values that it came with.
"""

from collections.abc import Callable, Collection
from datetime import timedelta
from functools import partial, wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _

from characters.accounts.audiences import ViewT
from characters.models import SentForm

REMEMBERED_FOR = timedelta(days=30)


def post_digest(request: HttpRequest, ignored: Collection[str] = ()) -> str:
    """A hash of the address and of all that was posted to it."""
    values = [each for each in request.POST.lists() if each[0] not in ("csrfmiddlewaretoken", *ignored)]
    found = sha256(repr((request.path, sorted(values))).encode())
    for _name, files in sorted(request.FILES.lists()):
        for file in files:
            for chunk in file.chunks():
                found.update(chunk)
            file.seek(0)
    return found.hexdigest()[:32]


def submission_key(request: HttpRequest) -> str:
    """The same only if the form's key and its values are both the same."""
    if not request.POST.get("key"):
        raise BadRequest("This form needs a key.")
    return post_digest(request)


def once(view: ViewT) -> ViewT:
    """For a view whose form has a `{% key_field %}`. See `act_once`."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return act_once(request, partial(view, request, *args, **kwargs))

    return cast(ViewT, guarded)


def act_once(request: HttpRequest, act: Callable[[], HttpResponse]) -> HttpResponse:
    """A repeat redirects to where the first did. A reply with no Location is taken to have done nothing."""
    if not request.POST.get("key"):
        return act()
    key = submission_key(request)
    with transaction.atomic():
        # Stored first, so that a double press waits here until the first has committed.
        sent, is_new = SentForm.objects.get_or_create(key=key)
        if not is_new:
            if not sent.was_passed_on:
                messages.info(request, _("That form was sent before, so nothing more was done."))
            return HttpResponseRedirect(sent.led_to, preserve_request=sent.was_passed_on)
        response = act()
        if response.has_header("Location"):
            sent.led_to = response["Location"]
            sent.was_passed_on = response.status_code == HTTPStatus.TEMPORARY_REDIRECT
            sent.save()
            SentForm.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()
        else:
            sent.delete()
    return response
