"""Finding the campaign that --campaign names."""

from typing import TYPE_CHECKING

from babylon.installation.errors import UserError

if TYPE_CHECKING:
    from characters.models import Campaign


def get(name: str) -> "Campaign":
    from characters.models import Campaign

    if campaign := find(name):
        return campaign
    known = ", ".join(map(str, Campaign.objects.all())) or "none"
    raise UserError(f"There is no campaign called {name}. The campaigns are: {known}.")


def find(name: str) -> "Campaign | None":
    from characters.common.text import fold_name
    from characters.models import Campaign

    found = [c for c in Campaign.objects.all() if fold_name(name) in (fold_name(c.name), c.public_id)]
    if len(found) > 1:
        ids = ", ".join(each.public_id for each in found)
        raise UserError(f"Several campaigns are called {name}. Give the id in its address instead: {ids}.")
    return found[0] if found else None
