"""A campaign's characters as a table that imports again unchanged. It is in the reader's language."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils import translation

from characters.campaigns import club_words
from characters.common.text import fold_name
from characters.models import Campaign
from characters.spreadsheets.guessing import Questions
from characters.spreadsheets.parsing import names
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.parsing.names import NameResolver
from characters.spreadsheets.roster import columns, languages, origin, records, sublists

# The template's columns: what a club knows before its first game. Users may add the other columns, and an
# export has them all.
TEMPLATE = {
    *("name", "player", "kind", "species", "faction", "health", "upp"),
    *("skills", "merits", "weapons", "armour", "items", "pools", "pools_left", "xp", "gm_notes"),
}


def export(campaign: Campaign) -> tuple[list[str], list[list[str | int]]]:
    system, language = campaign.system, languages.of_reader()
    written = _in_use(campaign)
    rows: list[list[str | int]] = []
    players = _distinct_names(campaign)
    # The edits that were imported from an earlier export are remembered by its stamps, so these must differ.
    edition = {"edition": origin.checksum("", str(sorted(campaign.import_answers.items())))}
    for pk, record in records.load(campaign).items():
        named = record | {"player": players.get(record["player_id"], "")}
        with languages.override(language):
            row = {column.key: column.cell(named, system) for column in written}
        rows.append([*row.values(), origin.stamp(campaign.public_id, pk, row | edition)])
    return [*_headings(campaign, written), str(columns.ORIGIN.heading)], rows


def template(campaign: Campaign) -> list[str]:
    """Headings alone: an example row left in by mistake would become a character."""
    written = _in_use(campaign)
    return [
        heading
        for column, heading in zip(written, _headings(campaign, written), strict=True)
        if column.key in TEMPLATE or column not in columns.COLUMNS
    ]


def _headings(campaign: Campaign, written: Sequence[columns.Column]) -> list[str]:
    """A heading stays in English if its translation is the name of one of the campaign's own things."""
    if languages.of_reader() == languages.ENGLISH:
        return [str(column.heading) for column in written]
    with translation.override(languages.ENGLISH):
        english = [str(column.heading) for column in _in_use(campaign)]
    guesser = HeadingGuesser(NameResolver(campaign, names.load(campaign), Questions()))
    with languages.override(languages.of_reader()), club_words.override(campaign.club_words):
        return [
            str(column.heading) if guesser.exact(str(column.heading)) == column.key else fallback
            for column, fallback in zip(written, english, strict=True)
        ]


def _distinct_names(campaign: Campaign) -> dict[int, str]:
    """Namesakes are numbered. An import would make them one player, whose link opened all their sheets."""
    seen, distinct = Counter[str](), {}
    for pk, name in campaign.players.exclude(name="").order_by("pk").values_list("pk", "name"):
        seen[fold_name(name)] += 1
        number = seen[fold_name(name)]
        distinct[pk] = f"{name} ({number})" if number > 1 else name
    return distinct


def _in_use(campaign: Campaign) -> list[columns.Column]:
    used = {"items": campaign.items.exists(), "pools": campaign.pools.exists()}
    used["pools_left"] = campaign.pools.filter(lasting=True).exists()
    groups, details = map(str, campaign.skill_groups.all()), campaign.details.all()
    every = sublists.from_rows(groups, campaign.skills.all(), campaign.merits.all()).columns(campaign.system)
    own = [column for column in every if used.get(column.key, True)]
    if any(fold_name(detail.name) == "flaws" for detail in details):
        own = [replace(e, heading=sublists.LONG_FLAWS_HEADING) if e.key == sublists.FLAWS else e for e in own]
    return [*own, *map(columns.for_detail, details)]
