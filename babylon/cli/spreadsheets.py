"""`babylon import` and `babylon export`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from babylon.cli import campaigns, data
from babylon.installation import environment
from babylon.installation.errors import UserError
from characters.campaigns.starting_points import STARTING_POINTS
from characters.campaigns.systems import BABYLON, TRAVELLER

if TYPE_CHECKING:
    from characters.models import Campaign
    from characters.spreadsheets.planning.plan import ImportPlan

PROGRESS_EVERY = 500
ANSWER_FLAGS = {
    "column": ("column", "HEADING=MEANING", "a heading, skill or custom field; new-detail, new-skill or out"),
    "match": ("name", "NAME=KNOWN", "what an unknown name is: one that the campaign has, add or out"),
    "row": ("row", "NUMBER=KIND", "character, heading or out"),
    "player": ("player", "CHARACTER=WHO", "whether their player's new name is the same person, or new"),
}


def register(commands: data.Subcommands) -> None:
    parser = data.add_command(
        commands, "import", run_import, "import characters from a spreadsheet or CSV file"
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--campaign", required=True, metavar="NAME", help="it is created if need be")
    parser.add_argument(
        "--rules", choices=STARTING_POINTS, help=f"a new campaign's rules (default: {BABYLON.key})"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the preview, and import nothing")
    parser.add_argument("--add-missing", action="store_true", help="add the skills and so on that it lacks")
    for flag, meaning in (("--notes", "goes into the GM notes"), ("--skill", "holds a new skill's levels")):
        parser.add_argument(
            flag, action="append", default=[], metavar="COLUMN", help=f"an unknown column that {meaning}"
        )
    parser.add_argument("--alphabet", metavar="CODE_PAGE", help="of a CSV that isn't Unicode, as in cp1250")
    parser.add_argument("--tab", metavar="NAME", help="the workbook's tab to read")
    parser.add_argument("--header", metavar="ROW", help="the row of headings, as in 3, 3+4 or sideways")
    parser.add_argument(
        "--conflicts", choices=("campaign", "file"), help="which stands where both have changed"
    )
    for flag, (_topic, shape, meaning) in ANSWER_FLAGS.items():
        parser.add_argument(f"--{flag}", action="append", default=[], metavar=shape, help=meaning)

    parser = data.add_command(commands, "undo-import", run_undo, "undo a campaign's last import")
    parser.add_argument("--campaign", required=True, metavar="NAME")

    parser = data.add_command(commands, "export", run_export, "write a campaign's characters as CSV")
    parser.add_argument("--campaign", required=True, metavar="NAME")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file, in place of standard output"
    )


def run_import(options: Namespace) -> None:
    with options.file.open("rb") as file:
        data.open_data(options.data_dir, create=True)
        from characters.spreadsheets import problems
        from characters.spreadsheets.saving import applying

        source = file.read(problems.MAX_BYTES + 1)
    plan = _plan(source, options)
    _report(plan, options)
    if options.dry_run:
        print(f"Dry run: {plan.summary}. Nothing was imported.")
        return
    try:
        applying.apply_plan(plan, by=None)
    except applying.StalePlanError:
        raise UserError("The campaign was edited meanwhile, so nothing was imported. Try again.") from None
    environment.data_folder().mark_changed()
    print(f"Imported: {plan.summary}.")


def _report(plan: "ImportPlan", options: Namespace) -> None:
    from characters.spreadsheets.planning import report

    for line in report.lines(plan):
        print(line)
    if not plan.problems:
        return
    lines = ["Nothing was imported, because:", *map(str, plan.problems.first_few())]
    if not all(addition.is_wanted for addition in plan.additions):
        lines.append("To add what the campaign lacks, use --add-missing. To match a name, use --match.")
    for question in plan.asked["alphabet"]:
        if not question.answer:
            lines += [f"  --alphabet {name}: {label}" for name, label in question.choices.items() if name]
    if plan.lacks_tab:
        lines.append("To say which tab, use --tab NAME.")
    if plan.lacks_names:
        lines.append("To say which, use --column HEADING=Name.")
    if plan.asked["conflict"] and not options.conflicts:
        lines.append("To choose, use --conflicts campaign or --conflicts file.")
    raise UserError("\n".join(lines))


def run_undo(options: Namespace) -> None:
    data.open_data(options.data_dir)
    from characters.spreadsheets.saving import undo

    campaign = campaigns.get(options.campaign)
    campaign.require_writable()
    if not (last := undo.undoable_import(campaign)):
        raise UserError("There is no import to undo, or a session has started since.")
    with data.stop_if_refused():
        undo.undo_import(campaign, last.pk, by=None)
    environment.data_folder().mark_changed()
    print(f"Undone: {last}.")


def run_export(options: Namespace) -> None:
    data.open_data(options.data_dir)
    from characters.spreadsheets.exporting import downloads, roster_table

    campaign = campaigns.get(options.campaign)
    if options.output is None:
        # As bytes: the console's encoding may lack a name's letters, and Windows would double each CR.
        sys.stdout.buffer.write(downloads.as_csv(*roster_table.export(campaign)).encode())
        sys.stdout.buffer.flush()
        return
    file_format = options.output.suffix.lower().removeprefix(".")
    if file_format not in downloads.CONTENT_TYPES:
        raise UserError("The name after --output must end in .csv or .xlsx.")
    options.output.write_bytes(downloads.as_file(*roster_table.export(campaign), file_format))


def _plan(source: bytes, options: Namespace) -> "ImportPlan":
    from characters.spreadsheets.guessing import Questions
    from characters.spreadsheets.planning import planner
    from characters.spreadsheets.problems import UnusableFileError

    campaign = campaigns.find(options.campaign) or _unsaved_campaign(options.campaign, options.rules)
    if not options.dry_run:
        campaign.require_writable()
    if options.rules not in (None, campaign.rules, campaign.started_from):
        raise UserError(
            f"{campaign} already exists, with the rules {campaign.sample_set}. Those can't be changed here."
        )
    typed = _answers(options)
    answers = {key: answer for key, (answer, _flag) in typed.items()}
    try:
        questions = Questions(answers, add_missing=options.add_missing)
        plan = planner.make_plan(campaign, source, questions, _show_progress)
    except UnusableFileError as refusal:
        raise UserError(f"Nothing was imported. {refusal}") from None
    if campaign.pk is None:
        # A campaign's rules can't be changed later, so don't use the default if the file is made for others.
        if not options.rules and _has_a_upp(plan):
            raise UserError(
                f"This roster looks made for {TRAVELLER.name}. Say which: --rules {TRAVELLER.key}."
            )
        rules = STARTING_POINTS[campaign.sample_set].name
        print(f"New campaign: {campaign} ({rules}), with the sample skills and gear.")
    for key, (_answer, flag) in typed.items():
        # Having no conflicts to settle is not a mistake.
        if key not in plan.questions.used and not flag.startswith("--conflicts"):
            plan.problems.add(f"{flag} fits nothing in this file, or is not one of the choices.")
    return plan


def _has_a_upp(plan: "ImportPlan") -> bool:
    """Many games have STR, DEX and INT, so it takes all six."""
    from characters.sheets.frozen.catalogue import Attribute
    from characters.spreadsheets.roster import columns, languages

    with languages.override(plan.language):
        keys = {column.key for each in plan.left_out if (column := columns.find(each.label, TRAVELLER))}
    return "upp" in keys or keys >= set(Attribute)


def _answers(options: Namespace) -> dict[str, tuple[str, str]]:
    """Each answer, with the flag that gave it, by its question's key."""
    from characters.spreadsheets.guessing import Topic, question_key
    from characters.spreadsheets.parsing.headings import NEW_SKILL, NOTES
    from characters.spreadsheets.roster.cells import loose_key

    given = vars(options)
    single = (Topic.ALPHABET, Topic.TAB, Topic.HEADER, Topic.CONFLICTS)
    found = {question_key(each): (given[each], f"--{each} {given[each]}") for each in single if given[each]}
    for flag, meaning in (("notes", NOTES), ("skill", NEW_SKILL)):
        found |= {question_key(Topic.COLUMN, each): (meaning, f"--{flag} {each}") for each in given[flag]}
    for flag, (topic, shape, _meaning) in ANSWER_FLAGS.items():
        for pair in given.get(flag, ()):
            subject, _equals, answer = pair.rpartition("=")
            if not (subject and answer):
                raise UserError(f"Write --{flag} {shape}.")
            key = question_key(Topic(topic), loose_key(subject) if flag == "match" else subject)
            found[key] = answer, f"--{flag} {pair}"
    return found


def _unsaved_campaign(name: str, rules: str | None) -> "Campaign":
    from django.conf import settings
    from django.core.exceptions import ValidationError

    from characters.common.text import clean_line
    from characters.models import Campaign

    try:
        name = Campaign._meta.get_field("name").clean(clean_line(name), None)
    except ValidationError as error:
        raise UserError(f"That can't be a campaign's name. {error.messages[0]}") from None
    start = STARTING_POINTS[rules or BABYLON.key]
    return Campaign(name=name, time_zone=settings.LOCAL_TIME_ZONE, **start.fields)


def _show_progress(done: int, total: int) -> None:
    if done % PROGRESS_EVERY == 0:
        print(f"Checked {done} of {total} rows", file=sys.stderr)
