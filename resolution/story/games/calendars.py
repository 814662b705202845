"""A game as a file for a calendar."""

from datetime import UTC

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from resolution.models import Game


def calendar_response(game: Game) -> HttpResponse:
    """Its times are in UTC, which every calendar reads. Adding it again after an edit updates the event."""
    from icalendar import Calendar, Event

    event = Event()
    event.add("uid", f"{game.campaign.public_id}-{game.public_id}@babylon-desk")
    event.add("sequence", game.version)
    event.add("dtstamp", timezone.now())
    event.add("summary", game.campaign.name)
    event.add("dtstart", game.starts_at.astimezone(UTC))
    event.add("status", "CANCELLED" if game.is_cancelled else "CONFIRMED")
    if game.ends_at:
        event.add("dtend", game.ends_at.astimezone(UTC))
    if game.place:
        event.add("location", game.place)
    calendar = Calendar()
    calendar.add("prodid", "-//Babylon Desk//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    disposition = content_disposition_header(True, f"game-{game.day.isoformat()}.ics")
    return HttpResponse(
        calendar.to_ical(), "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition}
    )
