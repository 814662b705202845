"""Settings that plant one fault, named by `PLANTED`, to show that the simulation notices it."""

import os

from django.db.models import F

from tests.simulation.settings import *  # noqa: F403
from tests.simulation.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.{os.environ['PLANTED']}"]


def _after(route):
    def plant(fault):
        def middleware(get_response):
            def faulty(request):
                response = get_response(request)
                if request.resolver_match.url_name == route and response.status_code == 200:
                    fault(request, response)
                return response

            return faulty

        return middleware

    return plant


@_after("phone")
def crash(request, response):
    raise ZeroDivisionError


@_after("phone")
def leak(request, response):
    response.write(request.phone.player.characters.first().gm_notes)


@_after("phone")
def early_answer(request, response):
    response.writelines(request.phone.player.downtimes.values_list("answer", flat=True))


@_after("phone")
def forgetfulness(request, response):
    response.write(os.getpid())


@_after("desk")
def loss(request, response):
    from characters.models import HeldItem

    HeldItem.objects.filter(character__name="Ana").delete()


def repetition(get_response):
    def counting(request):
        from characters.models import Campaign

        response = get_response(request)
        if request.method == "POST" and response.status_code < 400:
            Campaign.objects.update(starting_xp=F("starting_xp") + 1)
        return response

    return counting


@_after("hand-over")
def late_write(request, response):
    if request.campaign.is_read_only:
        request.campaign.characters.update(gm_notes="Too late")


def own_language(get_response):
    def noting(request):
        from characters.models import Campaign

        response = get_response(request)
        if request.method == "POST" and response.status_code < 400:
            Campaign.objects.update(started_from=request.LANGUAGE_CODE)
        return response

    return noting


def forgotten_ids(get_response):
    from babylon.hand_over import renumbering
    from characters.models import Player

    renumbering._IDS_IN_VALUES.pop(Player)
    return get_response
