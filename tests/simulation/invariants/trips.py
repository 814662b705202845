"""A campaign can be changed in one place at a time, and arrives whole, even if every id has to change."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import translation

from characters.models import Campaign
from resolution.journal import journal
from tests.babylon.hand_over.computers import rows_of
from tests.simulation.invariants.broken import BrokenInvariantError

# Ids start here, so they have 7 or 8 digits, or 10 on a laptop that adds a billion. No other number does.
FIRST_ID = 7_650_000
# A saved condition's key is "Row" and its id.
ID = re.compile(r"(?:(?<=Row)|(?<![0-9A-Za-z]))(?:[1-9][0-9]{6,7}|10[0-9]{8})(?![0-9A-Za-z])")
# Each computer has its own.
NOT_CARRIED = ("trip", "member", "invitation", "pairing", "phone", "revocation", "doorcode", "withdrawal")
WORK_WHEN_READ_ONLY = (
    "leave", "take-over", "take-campaign-back", "presence", "pairings", "end-pairing", "draft-rules",
    "choose-address", "other-phone", "phone-open", "forget-application",
)  # fmt: skip
# Its rows hold digests of ids, so they are made again if ids change.
DIGESTS = "sheetrecord"


def check(request, reply, before, after):
    if before.is_read_only != after.is_read_only and request.route not in ("leave", "take-campaign-back"):
        raise BrokenInvariantError("The campaign was locked or unlocked, and no GM asked for that.")
    if (before.is_read_only or after.is_read_only) and reply.change and _is_carried(reply.change):
        raise BrokenInvariantError(f"The campaign is read-only, but that changed: {reply.change}")


def check_refusal(request, reply, campaign):
    """For a request that began when the campaign was already read-only."""
    is_in_campaign = campaign.public_id in urlsplit(request.url).path or request.route.startswith("api:")
    if request.method == "POST" and is_in_campaign and request.route not in WORK_WHEN_READ_ONLY:
        is_shut_out = reply.status in (401, 403, 404) or "/sign-in/" in (reply.location or "")
        if not (is_shut_out or any(words in reply.says for words in _read_only_in_each_language())):
            raise BrokenInvariantError("The campaign is read-only, and that press wasn’t told so.")


def _read_only_in_each_language():
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            notice = translation.gettext("Read-only: this campaign was sent home on %(day)s.")
        yield notice.partition(":")[0].strip()


def check_restore(change):
    if not change.after.is_read_only:
        raise BrokenInvariantError("The restore unlocked a campaign that is in the hall.")
    if _is_carried(change):
        raise BrokenInvariantError(f"The restore changed these rows: {change}")


def _is_carried(change):
    return change.entries or set(change.tables) - {*NOT_CARRIED, "sentform"}


class Contents(NamedTuple):
    rows: dict
    """Each table's, as text."""
    disputed: list
    """For each session, the entries that a replay would now judge differently."""

    @classmethod
    def read(cls, campaign):
        names = dict(User.objects.values_list("pk", "username"))
        rows = {
            model._meta.model_name: [_comparable(model, row, names) for row in found]
            for model, found in rows_of(campaign).items()
        }
        journal.clear_cache()
        return cls(
            rows, [sorted(journal.read(each).disputed) for each in campaign.sessions.order_by("number")]
        )


def _comparable(model, row, names):
    """Accounts go by name. A prop that was made in the hall becomes that of whoever brings it home."""
    users = {field.attname for field in model._meta.fields if field.related_model is User}
    row = row | {column: names.get(row[column], "").removesuffix(" (hall)") for column in users}
    left_out = ("checksum", "made_by_id") if model._meta.model_name == "prop" else ("checksum",)
    return str({column: value for column, value in row.items() if column not in left_out})


def rows_of_others(campaign):
    return [rows_of(other) for other in Campaign.objects.exclude(public_id=campaign.public_id)]


def check_arrival(sent, arrived, shift):
    """Every id has moved by `shift`, and nothing else has changed. It uses none of the product's marks."""
    for table, rows in sent.rows.items():
        expected = "\n".join(ID.sub(lambda old: str(int(old[0]) + shift), row) for row in rows)
        found = "\n".join(arrived.rows[table])
        if found != expected and not (shift and table == DIGESTS):
            place = next((n for n, (a, b) in enumerate(zip(expected, found, strict=False)) if a != b), 0)
            around = slice(max(place - 150, 0), place + 50)
            raise BrokenInvariantError(
                f"After the trip, {table} should hold …{expected[around]}…, but holds …{found[around]}…"
            )
    if arrived.disputed != sent.disputed:
        raise BrokenInvariantError(f"After the trip, a replay disputes these entries: {arrived.disputed}")
