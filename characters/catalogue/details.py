"""Reading the values of a campaign's own fields. `detail_fields` edits them."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from characters.models import Campaign, Character, Detail, Player

DetailValues = Mapping[str, str]

FOR_GMS = tuple(Detail.SeenBy)
FOR_THE_PLAYER = (Detail.SeenBy.PLAYER, Detail.SeenBy.CARD)
ON_THE_CARD = (Detail.SeenBy.CARD,)
# The roster's search leaves out longer values, because it sends them with every tile.
MAX_SEARCHED_LENGTH = 80
MAX_UNFOLDED_LENGTH = 600


class ShownDetail(NamedTuple):
    detail: Detail
    value: str

    @property
    def is_folded(self) -> bool:
        return self.detail.long and len(self.value) > MAX_UNFOLDED_LENGTH


def shown(
    defined: Iterable[Detail], seen_by: Collection[str], *owners: DetailValues | None
) -> list[ShownDetail]:
    """`defined` may be a queryset, which is read only if there is a value to show."""
    values = _merged(owners)
    found = (detail for detail in (defined if values else ()) if detail.seen_by in seen_by)
    return [ShownDetail(detail, values[detail.key]) for detail in found if detail.key in values]


def search_text(*owners: DetailValues | None) -> str:
    return " ".join(value for value in _merged(owners).values() if len(value) <= MAX_SEARCHED_LENGTH)


def updated(values: DetailValues, changes: DetailValues) -> dict[str, str]:
    """Empty values are not stored."""
    return {key: value for key, value in {**values, **changes}.items() if value}


def delete_values(campaign: Campaign, detail: Detail) -> None:
    """Remove every value of a detail that is being deleted."""
    for model in (Character, Player):
        owners = model.objects.filter(campaign=campaign)
        for pk, values in owners.values_list("pk", "details"):
            if detail.key in values:
                owners.filter(pk=pk).update(details=updated(values, {detail.key: ""}))


def _merged(owners: Iterable[DetailValues | None]) -> dict[str, str]:
    return {key: value for values in owners for key, value in (values or {}).items()}
