"""`babylon hand-over` and `babylon take-over`."""

import sys
from argparse import Namespace
from pathlib import Path

from babylon.backups import archive
from babylon.cli import campaigns, data
from babylon.installation.errors import UserError


def register(commands: data.Subcommands) -> None:
    summary = "write a campaign to a file, for the hall or for home, and make it read-only here"
    parser = data.add_command(commands, "hand-over", hand_over, summary)
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
    parser.add_argument("--campaign", required=True, metavar="NAME")

    parser = data.add_command(commands, "take-over", take_over, "open a campaign that was handed over")
    parser.add_argument("file", type=Path, metavar="FILE", help="its file, or a backup from a lost laptop")
    parser.add_argument("--campaign", metavar="NAME", help="which, if a backup holds several")


def hand_over(options: Namespace) -> None:
    data.open_data(options.data_dir)
    from babylon.hand_over import moves, packing

    campaign, file = campaigns.get(options.campaign), options.file.expanduser()
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent} to put the file in.")
    if file.is_dir() or not archive.may_overwrite(file, packing.MANIFEST):
        raise UserError(f"{file} is not a hand-over file, so it was left alone: choose another name.")
    moves.hand_over(campaign, None)
    print(f"{campaign} is read-only here. If its file is not written, or is lost, run this command again.")
    with data.stop_if_refused():
        packing.write_file(campaign, file, _show_progress)
    place = "on the laptop" if campaign.trip.is_home else "at home"
    print(f"Wrote {file}. It holds the campaign's secrets, so keep it safe.")
    print(f"Open it {place}, from the list of campaigns or with: babylon take-over FILE")


def take_over(options: Namespace) -> None:
    with options.file.expanduser().open("rb") as file:
        folder = data.open_data(options.data_dir, create=True)
        from babylon.hand_over import arrivals

        only = campaigns.get(options.campaign) if options.campaign else None
        with data.stop_if_refused("Nothing was changed. "):
            arrival = arrivals.take_over(file, None, _show_progress, only)
    folder.demo_marker.unlink(missing_ok=True)
    print(arrival.message)


def _show_progress(text: str, fraction: float | None) -> None:
    print(text, file=sys.stderr)
