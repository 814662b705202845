"""Applying a plan: all of it or none, in bulk, so that the write lock is held briefly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from characters import samples
from characters.edits import edited
from characters.models import (
    Armour,
    Campaign,
    Character,
    HeldMerit,
    LastingCondition,
    Merit,
    MeritTier,
    Player,
    Skill,
    SkillLevel,
    Weapon,
    XpLine,
)
from characters.spreadsheets import additions, names, records
from characters.spreadsheets.plan import Plan, PlannedRow
from characters.spreadsheets.values import MAX_BADGE

BATCH = 500


class StaleError(Exception):
    """The campaign has changed since the plan was made. Nothing was written."""


@transaction.atomic
def apply(plan: Plan, by: User | None) -> None:
    if plan.problems:
        raise ValueError("A plan with problems can't be applied.")
    campaign = plan.campaign
    if campaign.pk is None:
        campaign.save()
        samples.stock(campaign)
    else:
        # The plan was made without the lock, so an edit or another import may have happened since.
        campaign.lock()
        if records.load(campaign) != plan.existing or names.load(campaign) != plan.named:
            raise StaleError
    if not plan.has_work:
        return

    additions.add(plan.additions, campaign)
    Player.objects.bulk_create(Player(campaign=campaign, name=name) for name in plan.new_players)
    ids = {
        model: dict(model.objects.filter(campaign=campaign).values_list("name", "pk"))
        for model in (*names.MODELS, Player)
    }
    _free_badges(plan)
    saved = _save_characters(plan, ids[Player], ids[Armour])
    _save_lists(campaign, saved, ids)
    XpLine.objects.bulk_create(
        XpLine(character_id=pk, kind=XpLine.Kind.OPENING, amount=entry.after["xp"], by=by)
        for pk, entry in saved.items()
        if entry.pk is None and entry.after["xp"]
    )
    edited(campaign, by, _("Imported"))


def _free_badges(plan: Plan) -> None:
    """Move badges that will change to unused numbers first, as uniqueness is checked after each row."""
    wanted = {entry.after["number"] for entry in plan.entries}
    used = wanted | {record["number"] for record in plan.existing.values()}
    unused = (number for number in range(MAX_BADGE, -1, -1) if number not in used)
    moving = [entry for entry in plan.changed if "number" in entry.changed]
    _update(
        [
            Character(pk=entry.pk, campaign=plan.campaign, name=entry.name, number=next(unused))
            for entry in moving
        ],
        ["number"],
    )


def _save_characters(
    plan: Plan, players: Mapping[str, int], armour: Mapping[str, int]
) -> dict[int, PlannedRow]:
    def build(entry: PlannedRow) -> Character:
        record = entry.after
        return Character(
            pk=entry.pk,
            campaign_id=plan.campaign.pk,
            player_id=players[record["player"]] if record["player"] else None,
            armour_id=armour.get(record["armour"]),
            **{field: record[field] for field in records.OWN_FIELDS},
        )

    by_fields = defaultdict(list)
    for entry in plan.changed:
        if fields := entry.changed.difference(records.LISTS):
            by_fields[fields].append(build(entry))
    for fields, characters in by_fields.items():
        _update(characters, fields)
    created = Character.objects.bulk_create(map(build, plan.new), BATCH)
    saved = {entry.pk: entry for entry in plan.changed if entry.pk}
    return saved | {character.pk: entry for character, entry in zip(created, plan.new, strict=True)}


def _update(characters: list[Character], fields: Iterable[str]) -> None:
    # An upsert, because bulk_update builds a CASE for every row and field, and is many times slower.
    Character.objects.bulk_create(
        characters, BATCH, update_conflicts=True, unique_fields=["pk"], update_fields=sorted(fields)
    )


def _save_lists(
    campaign: Campaign, saved: Mapping[int, PlannedRow], ids: Mapping[Any, Mapping[str, int]]
) -> None:
    tiers = {
        (merit, name): pk
        for merit, name, pk in MeritTier.objects.filter(merit__campaign=campaign).values_list(
            "merit__name", "name", "pk"
        )
    }

    def save(key: str, model: type[Model], fields: Iterable[str], values: Callable[[Any], Any]) -> None:
        wanted = {pk: entry.after[key] for pk, entry in saved.items() if key in entry.changed}
        rows = Counter((pk, *values(item)) for pk, items in wanted.items() for item in items)
        _replace(model, ("character_id", *fields), [pk for pk in wanted if saved[pk].pk], rows)

    save("skills", SkillLevel, ["skill_id", "level"], lambda held: (ids[Skill][held.skill], held.level))
    save("weapons", Character.weapons.through, ["weapon_id"], lambda name: [ids[Weapon][name]])
    save("spare_armour", Character.spare_armour.through, ["armour_id"], lambda name: [ids[Armour][name]])
    save("conditions", LastingCondition, records.Condition._fields, tuple)
    save(
        "merits",
        HeldMerit,
        ["merit_id", "subject", "tier_id"],
        lambda held: (ids[Merit][held.merit], held.subject, tiers.get((held.merit, held.tier))),
    )


def _replace(
    model: type[Model], fields: tuple[str, ...], characters: list[int], wanted: Counter[tuple[Any, ...]]
) -> None:
    """Rows that are still wanted are kept, as a purchase may refer to them."""
    rows = model._default_manager.order_by()
    for start in range(0, len(characters), BATCH):
        unwanted = []
        held = rows.filter(character__in=characters[start : start + BATCH])
        for pk, *values in held.values_list("pk", *fields):
            if wanted[tuple(values)] > 0:
                wanted[tuple(values)] -= 1
            else:
                unwanted.append(pk)
        rows.filter(pk__in=unwanted).delete()
    rows.bulk_create((model(**dict(zip(fields, row, strict=True))) for row in wanted.elements()), BATCH)
