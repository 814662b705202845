"""A time that is typed is on the campaign's clock, whatever the season."""

from datetime import datetime
from zoneinfo import ZoneInfo

from icalendar import Calendar

from tests.simulation.invariants.broken import BrokenInvariantError
from tests.simulation.invariants.downtimes import moment

# The column of each table, and the field that sets it.
DEADLINES = {"downtimeperiod": ("deadline", "deadline"), "downtime": ("extended_until", "until")}


def check(request, reply, records, campaign):
    zone = ZoneInfo(records.tables["campaign"][campaign]["time_zone"])
    if "text/calendar" in reply.content_type:
        game = records.tables["game"][request.ids["game_id"]]
        (event,) = Calendar.from_ical(reply.body).events
        _compare(event.start, f"{game['day']}T{game['time']}", zone)
    for table, (column, field) in DEADLINES.items() if reply.change else ():
        for row in records.rows(table):
            was = reply.change.before.tables[table].get(row["id"], {})
            if row[column] and row[column] != was.get(column):
                _compare(moment(row[column]), dict(request.values).get(field), zone)


def _compare(found, typed, zone):
    if not typed or found != datetime.fromisoformat(typed).replace(tzinfo=zone):
        raise BrokenInvariantError(f"{typed} was typed, in {zone}, and it has become {found}.")
