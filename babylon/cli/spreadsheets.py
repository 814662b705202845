"""`babylon import` and `babylon export`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from babylon.cli import data
from babylon.problems import Problem
from characters.systems import BABYLON, SYSTEMS

if TYPE_CHECKING:
    from characters.models import Campaign
    from characters.spreadsheets.plan import Plan

PROGRESS_EVERY = 500


def register(commands: data.Commands) -> None:
    parser = data.add_command(commands, "import", run_import, "import characters from a CSV or XLSX file")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--campaign", required=True, metavar="NAME", help="it is created if need be")
    parser.add_argument("--rules", choices=SYSTEMS, help=f"a new campaign's rules (default: {BABYLON.key})")
    parser.add_argument("--dry-run", action="store_true", help="show the preview, and import nothing")
    parser.add_argument("--add-missing", action="store_true", help="add the skills and so on that it lacks")
    for flag, meaning in (("--notes", "goes into the GM notes"), ("--skill", "holds a new skill's levels")):
        parser.add_argument(
            flag, action="append", default=[], metavar="COLUMN", help=f"an unknown column that {meaning}"
        )

    parser = data.add_command(commands, "export", run_export, "write a campaign's characters as CSV")
    parser.add_argument("--campaign", required=True, metavar="NAME")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file, in place of standard output"
    )


def run_import(options: Namespace) -> None:
    with options.file.open("rb") as file:
        data.open_data(options.data_dir, create=True)
        from characters.spreadsheets import problems, report, saving

        source = file.read(problems.MAX_BYTES + 1)
    try:
        plan = _plan(source, options)
    except problems.RefusedError as refusal:
        raise Problem(f"Nothing was imported. {refusal}") from None

    campaign = plan.campaign
    if campaign.pk is None:
        print(f"New campaign: {campaign} ({campaign.system.name}), with the sample catalogue.")
    for line in report.lines(plan):
        print(line)
    if plan.problems:
        said = ["Nothing was imported, because:", *map(str, plan.problems)]
        if plan.missing and not options.add_missing:
            said.append("To add what the campaign lacks, use --add-missing.")
        raise Problem("\n".join(said))
    if options.dry_run:
        print(f"Dry run: {plan.summary}. Nothing was imported.")
        return
    try:
        saving.apply(plan, by=None)
    except saving.PartlySavedError as stopped:
        raise Problem(str(stopped)) from None
    except saving.StaleError:
        raise Problem("The campaign was edited meanwhile, so nothing was imported. Try again.") from None
    print(f"Imported: {plan.summary}.")


def run_export(options: Namespace) -> None:
    data.open_data(options.data_dir)
    from characters.models import Campaign
    from characters.spreadsheets import downloads, export

    campaign = _find(options.campaign)
    if campaign is None:
        known = ", ".join(map(str, Campaign.objects.all())) or "none"
        raise Problem(f"There is no campaign called {options.campaign}. The campaigns are: {known}.")
    if options.output is None:
        # As bytes: the console's encoding may lack a name's letters, and Windows would double each CR.
        sys.stdout.buffer.write(downloads.as_csv(*export.roster(campaign)).encode())
        sys.stdout.buffer.flush()
        return
    file_format = options.output.suffix.lower().removeprefix(".")
    if file_format not in downloads.CONTENT_TYPES:
        raise Problem("The name after --output must end in .csv or .xlsx.")
    options.output.write_bytes(downloads.as_file(*export.roster(campaign), file_format))


def _plan(source: bytes, options: Namespace) -> "Plan":
    from characters.spreadsheets import layout, planning, table

    campaign = _find(options.campaign) or _unsaved(options.campaign, options.rules or BABYLON.key)
    if options.rules not in (None, campaign.rules):
        raise Problem(f"{campaign} already exists, with the rules {campaign.rules}. Those can't be changed.")
    roster = table.read(source, campaign.system)
    if campaign.pk is None and not options.rules:
        # A campaign's rules can't be changed later, so don't use the default if the file suggests others.
        likely = max(SYSTEMS.values(), key=lambda system: table.score(roster.header, system))
        if likely is not campaign.system:
            raise Problem(f"This roster looks made for {likely.name}. Say which: --rules {likely.key}.")
    choices = layout.Options(options.add_missing, options.notes, options.skill)
    return planning.make_plan(campaign, roster, choices, _show_progress)


def _find(name: str) -> "Campaign | None":
    from characters.models import Campaign
    from characters.spreadsheets.cells import fold

    found = [each for each in Campaign.objects.all() if fold(name) in (fold(each.name), each.public_id)]
    if len(found) > 1:
        ids = ", ".join(each.public_id for each in found)
        raise Problem(f"Several campaigns are called {name}. Give the id in its address instead: {ids}.")
    return found[0] if found else None


def _unsaved(name: str, rules: str) -> "Campaign":
    from django.conf import settings
    from django.core.exceptions import ValidationError

    from characters.models import Campaign
    from characters.spreadsheets.cells import line

    try:
        name = Campaign._meta.get_field("name").clean(line(name), None)
    except ValidationError as error:
        raise Problem(f"That can't be a campaign's name. {error.messages[0]}") from None
    return Campaign(name=name, rules=rules, time_zone=settings.LOCAL_TIME_ZONE)


def _show_progress(done: int, total: int) -> None:
    if done % PROGRESS_EVERY == 0:
        print(f"Checked {done} of {total} rows", file=sys.stderr)
