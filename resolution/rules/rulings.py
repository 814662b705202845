"""What each campaign settles where the published rules are silent."""

from dataclasses import dataclass
from typing import Literal

from characters.sheet import Attribute, Sheet

PushFailure = Literal["lose_one", "lose_all", "nothing"]
PHYSICAL = (Attribute.STR, Attribute.DEX, Attribute.END)


@dataclass(frozen=True, slots=True, kw_only=True)
class BabylonRulings:
    system: Literal["babylon"] = "babylon"
    unskilled_attack: Literal["ten", "defence"] = "ten"
    killing_blow_roll: bool = False
    failed_first_aid_counts: bool = True
    medlab_minutes: int = 10

    def is_down(self, sheet: Sheet, health: int) -> bool:
        return health == 0


@dataclass(frozen=True, slots=True, kw_only=True)
class TravellerRulings:
    system: Literal["traveller"] = "traveller"
    roll_under: Literal["or_equal", "strict"] = "or_equal"
    push_failure: PushFailure = "lose_one"
    wounds: Literal["classic", "cepheus"] = "classic"

    def is_down(self, sheet: Sheet, health: int) -> bool:
        return attributes_at_zero(sheet) >= (1 if self.wounds == "classic" else 2)


Rulings = BabylonRulings | TravellerRulings


def attributes_at_zero(sheet: Sheet) -> int:
    return sum(sheet.current(attribute) == 0 for attribute in PHYSICAL)
