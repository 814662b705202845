from typing import Any, ClassVar

from characters.common.touched_fields import TouchedFieldsForm
from characters.models import Character


class PartForm(TouchedFieldsForm):
    """One part of a character's page."""

    slug: ClassVar[str]

    def __init__(self, character: Character, data: Any = None) -> None:
        self.character, self.campaign = character, character.campaign
        super().__init__(data, auto_id=f"{self.slug}-%s")
        for field in list(self.fields.values())[:1]:
            field.widget.attrs["autofocus"] = True

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return True

    def save(self) -> None:
        """The caller holds the campaign's lock, and calls `after_edit`."""
        raise NotImplementedError
