"""Who each name in a file is, on this computer. A file holds no password, and gives nobody a role at home."""

from collections.abc import Iterable
from datetime import datetime
from itertools import count
from typing import NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, OuterRef, Q, QuerySet

from babylon.hand_over import campaign_rows
from characters.accounts import authentication
from characters.accounts.roles import CrewRole
from characters.models import Campaign, Member, Pairing, ShownLink, Trip

LONGEST_NAME = 140

UserIds = dict[int, int]
"""This computer's account for each of a file's."""


class Person(NamedTuple):
    """The date tells apart two people of one name on different computers."""

    name: str
    joined: datetime


def named_in(campaign: int, using: str = DEFAULT_DB_ALIAS) -> dict[int, Person]:
    """The crew, and everyone whom a row names."""
    ids = set(campaign_rows.rows_of(campaign, Member, using).values_list("user", flat=True))
    for model in campaign_rows.copied_models():
        rows = campaign_rows.rows_of(campaign, model, using)
        for key, target in campaign_rows.foreign_keys(model):
            if target is User:
                ids.update(rows.values_list(key.attname, flat=True).distinct())
    return _people(User.objects.using(using).filter(pk__in=ids))


def administrators() -> dict[int, Person]:
    return _people(User.objects.filter(is_superuser=True))


def name_only(person: Person, pk: int | None = None) -> User:
    """An account that nobody can sign in to."""
    return User(
        pk=pk, username=person.name, date_joined=person.joined, password=make_password(None), is_active=False
    )


def on_laptop(people: dict[int, Person]) -> UserIds:
    return {pk: _laptop_account(person).pk for pk, person in people.items()}


def _laptop_account(person: Person) -> User:
    """By name alone it matches only an administrator, who sees every campaign anyway."""
    name = person.name[:LONGEST_NAME]
    known = User.objects.filter(username__istartswith=name, date_joined=person.joined)
    if user := known.first() or User.objects.filter(username__iexact=name, is_superuser=True).first():
        return user
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    free = next(each for each in names if not User.objects.filter(username__iexact=each).exists())
    user = name_only(person._replace(name=free))
    user.save()
    return user


def for_trip(people: dict[int, Person], users: UserIds) -> dict[str, list[str]]:
    """As `Trip.accounts` stores them."""
    return {str(users[pk]): [person.name, person.joined.isoformat()] for pk, person in people.items()}


def at_home(campaign: Campaign, hall_trip: Trip, people: dict[int, Person]) -> UserIds:
    """Someone who had an account only on the laptop becomes a name in the log, with no role."""
    known = {person: pk for pk, person in (named_in(campaign.pk) | administrators()).items()}
    stored = hall_trip.accounts.items()
    were = {int(pk): Person(name, datetime.fromisoformat(joined)) for pk, (name, joined) in stored}
    return {pk: known.get(were.get(pk, person)) or _guest(person).pk for pk, person in people.items()}


def _guest(person: Person) -> User:
    """No account's name can hold a space."""
    guest = name_only(person._replace(name=f"{person.name[:LONGEST_NAME]} (hall)"))
    if existing := User.objects.filter(username=guest.username).first():
        return existing
    guest.save()
    return guest


def give_roles(campaign: Campaign, members: Iterable[Member], users: UserIds) -> None:
    """On the laptop, whose roles are those of the latest file."""
    for member in members:
        role = {"role": CrewRole(member.role), "joined_at": member.joined_at}
        campaign.members.get_or_create(user_id=users[member.user_id], defaults=role)


def add_shown_links(campaign: Campaign, shown: QuerySet[ShownLink], users: UserIds) -> None:
    """So that removing someone also replaces the links that they saw on the other side."""
    members = dict(campaign.members.values_list("user", "pk"))
    links = (
        ShownLink(member_id=members[users[user]], token=token)
        for user, token in shown.values_list("member__user", "token")
        if users[user] in members
    )
    ShownLink.objects.bulk_create(links, ignore_conflicts=True)


def signing_in_by_code(campaign: Campaign) -> QuerySet[Member]:
    """Those who came with the campaign, or who have no password on this computer."""
    came = [int(pk) for pk in campaign.trip.accounts] if campaign.last_trip else []
    wanted = Q(user__in=came) | Q(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    paired = Pairing.objects.filter(user=OuterRef("user"), paired_at__isnull=False)
    members = campaign.members.filter(wanted, user__is_superuser=False).select_related("user")
    return members.annotate(is_signed_in=Exists(paired)).order_by("user__username")


def new_code(campaign: Campaign, user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True)
    authentication.new_pairing_code(user, campaign)


def _people(users: QuerySet[User]) -> dict[int, Person]:
    return {pk: Person(name, at) for pk, name, at in users.values_list("pk", "username", "date_joined")}
