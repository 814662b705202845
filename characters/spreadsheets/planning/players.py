"""Who plays whom. A link belongs to a player, so correcting a name must not make a new one."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from characters.common.text import fold_name
from characters.models import Player
from characters.players.player_names import are_alike
from characters.spreadsheets.guessing import Topic
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.parsing.names import NameIndex
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow

SAME, OTHER = "same", "new"


def match_players(plan: ImportPlan, layout: ColumnLayout) -> None:
    players = plan.campaign.players.in_bulk() if plan.campaign.pk else {}
    for planned in plan.planned_rows:
        typed, had = planned.after["player"], planned.before["player"]
        if typed != had and fold_name(typed) == fold_name(had) and not planned.from_export:
            planned.after["player"] = had
            message = _("The player is spelt “%(name)s” in the campaign, and stays so.") % {"name": had}
            plan.note_kept(message, planned.row, layout.heading("player"))
    _rename(plan, players)
    _assign(plan, layout, players)
    _details(plan, layout, players)


def _rename(plan: ImportPlan, players: Mapping[int, Player]) -> None:
    holders = {fold_name(player.name): pk for pk, player in players.items()}
    stated = {fold_name(each.after["player"]) for each in plan.planned_rows if "player" in each.given}
    asked = set()
    for planned in plan.planned_rows:
        pk, had, typed = planned.before["player_id"], planned.before["player"], planned.after["player"]
        if not (pk and typed) or typed == had or pk in asked or holders.get(fold_name(typed), pk) != pk:
            continue
        asked.add(pk)
        still_used = fold_name(had) in stated - {fold_name(typed)}
        same = not had or (are_alike(had, typed) and not still_used)
        # Translators: both are players' names.
        change = _("From %(had)s to %(typed)s") if had else _("From the unnamed player to %(typed)s")
        choices = {
            SAME: _("The same person, who keeps their link"),
            OTHER: _("Another person, with a new link"),
        }
        name, guess, note = planned.name, SAME if same else OTHER, change % {"had": had, "typed": typed}
        question = plan.questions.ask(Topic.PLAYER, name, name, choices, guess=guess, note=note)
        if question.answer == SAME:
            plan.renamed_players[pk], holders[fold_name(typed)] = typed, pk


def _assign(plan: ImportPlan, layout: ColumnLayout, players: Mapping[int, Player]) -> None:
    renamed = plan.renamed_players
    new_names = {pk: player.name for pk, player in players.items()} | renamed
    ids: dict[str, int | None] = {player.name: pk for pk, player in players.items()}
    ids |= {name: pk for pk, name in renamed.items()}
    respelt = {pk for pk, name in renamed.items() if fold_name(name) == fold_name(players[pk].name)}
    names = NameIndex([*(each.name for pk, each in players.items() if pk not in respelt), *renamed.values()])
    for planned in plan.planned_rows:
        typed, had = planned.after["player"], planned.before["player_id"]
        if typed == planned.before["player"]:
            pk = had
        elif not typed:
            pk = None
        else:
            if not names.find(typed):
                names.add(typed)
                ids[typed] = None
                plan.new_players.append(typed)
            typed, *namesakes = names.matches(typed)
            pk = ids[typed]
            if namesakes:  # a guess would show the sheet to the wrong person
                message = _("More than one player is called “%(name)s”. Rename one first.") % {"name": typed}
                plan.problems.add(message, planned.row, layout.heading("player"))
        planned.after |= {"player": new_names[pk] if pk else typed, "player_id": pk}
        if had and pk != had:
            message = _(
                "The player changes, so the old phone link and printed card will stop opening this sheet."
            )
            plan.notices.add(message, planned.row, layout.heading("player"))


def _details(plan: ImportPlan, layout: ColumnLayout, players: Mapping[int, Player]) -> None:
    """Several rows may have one player. An empty cell clears a value only if no other row gives one."""
    rows_of: dict[int | str, list[PlannedRow]] = defaultdict(list)
    for planned in plan.planned_rows:
        rows_of[planned.after["player_id"] or planned.after["player"]].append(planned)
    for column, detail in plan.details.items():
        heading = layout.heading(column)
        for who, planned_rows in rows_of.items() if detail.is_about_player else ():
            stored = players[who].details.get(detail.key, "") if isinstance(who, int) else ""
            given = {each.row: each.after[column] for each in planned_rows if column in each.given}
            filled = set(given.values()) - {""}
            wanted = sorted(filled - {stored} or filled or given.values() or [stored])
            if filled and not who:
                for row in (row for row, value in given.items() if value):
                    plan.note_kept(_("This row has no player, so this is left out."), row, heading)
                wanted = [""]
            elif len(filled - {stored}) > 1:
                for row in given:
                    plan.problems.add(_("These rows have one player, but differ here."), row, heading)
            for planned in planned_rows:
                planned.before[column], planned.after[column] = stored, wanted[0]
            if wanted[0] != stored:
                plan.players_details.setdefault(who, {})[column] = wanted[0]
