"""Taking a file in, on the laptop or at home: whole or not at all, after a backup."""

from typing import IO, NamedTuple

from django.contrib.auth.models import User
from django.db import connections, transaction
from django.utils.translation import gettext as _

from babylon.backups import create, tables
from babylon.backups.backup_folder import Reason
from babylon.hand_over import (
    acceptance,
    campaign_rows,
    crew,
    ids,
    moves,
    renumbering,
    replacing,
    unpacking,
    withdrawn,
)
from babylon.hand_over.campaign_rows import INCOMING
from babylon.hand_over.progress import Report
from babylon.hand_over.unpacking import IncomingCopy
from babylon.installation import database
from characters.accounts import withdrawals
from characters.accounts.roles import CrewRole
from characters.common.refusals import RefusedError
from characters.models import Campaign, Member, ShownLink, Trip

Stage = Trip.Stage


class Arrival(NamedTuple):
    campaign: Campaign
    message: str


def take_over(file: IO[bytes], by: User | None, report: Report, only: Campaign | None = None) -> Arrival:
    """Raises `RefusedError`, with nothing changed. `only` is the one campaign that the file may change."""
    report(_("Checking the file…"), None)
    with unpacking.copies_in(file) as copies, moves.one_at_a_time():
        copy = acceptance.choose(copies, only)
        campaign = Campaign.objects.filter(public_id=copy.trip.campaign.public_id).first()
        if campaign and acceptance.is_repeat(copy, campaign.last_trip):
            return Arrival(campaign, _("That file has been opened here already, so nothing was changed."))
        if not copy.trip.is_home:
            home = acceptance.waiting_home(copy, campaign)
            _back_up(report)
            return _bring_home(copy, home, by, report)
        if by and not by.is_superuser:
            raise RefusedError(_("That file is for the hall. Only a laptop’s administrator can open it."))
        if campaign:
            acceptance.require_replaceable(copy, campaign)
            _back_up(report)
        return _open_on_laptop(copy, campaign, by, report)


def _back_up(report: Report) -> None:
    report(_("Making a backup…"), None)
    database.check_data()
    create.add_backup_to_folder(Reason.TAKE_OVER)


@unpacking.refusing_bad_values()
def _open_on_laptop(copy: IncomingCopy, old: Campaign | None, by: User | None, report: Report) -> Arrival:
    people = crew.named_in(copy.campaign_id, INCOMING)
    new_id = ids.for_laptop(copy, old)
    renumbering.renumber_sessions(copy, new_id, report)
    with moves.moving(old) if old else transaction.atomic():
        replaced = withdrawn.ReplacedCopy.of(old) if old else withdrawn.ReplacedCopy()
        if old:
            moves.close_pages(old)
            # Home decides who is in the crew.
            withdrawals.delete_and_record(old.invitations.all())
            campaign_rows.delete_alone(old.pk, campaign_rows.REMADE)
            replacing.delete_copied_rows(old)
        tables.skip_ids(connections["default"], copy.trip.last_id + new_id.shift)
        users = crew.on_laptop(people)
        campaign = replacing.insert(copy, new_id, users, report)
        if old:
            old.pairings.update(campaign=campaign)
        crew.give_roles(campaign, copy.rows(Member), users)
        crew.add_shown_links(campaign, copy.rows(ShownLink), users)
        withdrawn.carry_over(replaced, campaign, new_id)
        trip = Trip(
            **{name: getattr(copy.trip, name) for name in ("key", "left_at", "home_address", "last_id")},
            campaign=campaign,
            id_shift=new_id.shift,
            accounts=crew.for_trip(people, users),
            players=[withdrawals.player_subject(player) for player in campaign.players.all()],
        )
        moves.set_stage(trip, Stage.IN_HALL, by)
    return Arrival(campaign, _("%(name)s is open on this computer.") % {"name": campaign})


@unpacking.refusing_bad_values()
def _bring_home(copy: IncomingCopy, old: Campaign, by: User | None, report: Report) -> Arrival:
    new_id = ids.for_home(copy, old)
    renumbering.renumber_sessions(copy, new_id, report)
    with moves.moving(old):
        trip, replaced = old.trip, withdrawn.ReplacedCopy.of(old)
        users = crew.at_home(old, copy.trip, crew.named_in(copy.campaign_id, INCOMING))
        makers = dict(old.props.values_list("token_hash", "made_by"))
        moves.close_pages(old)
        replacing.delete_copied_rows(old)
        campaign = replacing.insert(copy, new_id, users, report)
        crew.add_shown_links(campaign, copy.rows(ShownLink), users)
        withdrawn.carry_over(replaced, campaign, new_id)
        _give_props(campaign, makers, by or _who_took(trip))
        trip.copied_at = copy.made_at
        moves.set_stage(trip, Stage.BACK, by)
    # Translators: `name` is a campaign, and `day` a date and a time.
    done = _("%(name)s is home, as it was in the hall on %(day)s.")
    return Arrival(campaign, done % {"name": campaign, "day": trip.in_words(copy.made_at)})


def _give_props(campaign: Campaign, makers: dict[str, int], bringer: User | None) -> None:
    """A prop's token is revoked when its maker is removed, so a file can't say who that is."""
    for prop in campaign.props.all():
        if maker := makers.get(prop.token_hash) or (bringer and bringer.pk):
            campaign.props.filter(pk=prop.pk).update(made_by=maker)
        else:
            prop.delete()


def _who_took(trip: Trip) -> User | None:
    gms = User.objects.filter(memberships__campaign=trip.campaign_id, memberships__role=CrewRole.GM)
    return gms.filter(username=trip.moved_by).first() or User.objects.filter(is_superuser=True).first()
