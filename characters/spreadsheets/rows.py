"""Applying one row's values to its character's record. Values that the row doesn't give are unchanged."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Character
from characters.sheet import Attribute
from characters.spreadsheets import cells, lists, values
from characters.spreadsheets.grids import Row
from characters.spreadsheets.layout import Layout
from characters.spreadsheets.names import NameResolver
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.records import Level, Record

MAX_ITEMS = 300


@dataclass
class RowReader:
    row: Row
    layout: Layout
    catalogue: NameResolver
    problems: Remarks
    sound: bool = True

    def name(self) -> str:
        keys = self.layout.name_keys
        with self._reading(self.layout.fields[keys[0]]):
            name = cells.line(" ".join(self._text(self.layout.fields[key]) for key in keys))
            if not name:
                raise ValidationError(_("There is no name. Give one, or delete the row."))
            return values.fitted(name, Character, "name")
        return ""

    def over(self, before: Record) -> Record:
        record = dict(before)
        for key, index in self.layout.fields.items():
            with self._reading(index):
                if key in values.ITEMS:
                    record[key] = self._items(key, index)
                elif key in values.OPTIONAL:
                    record[key] = values.OPTIONAL[key](self._text(index))
                elif key in values.REQUIRED and not cells.is_nothing(text := self._text(index)):
                    record[key] = values.REQUIRED[key](text)
                elif key == "armour":
                    record[key] = values.worn_armour(self._text(index), self.catalogue)
        record["weapons"] = tuple(sorted(set(record["weapons"])))
        record["spare_armour"] = tuple(sorted(set(record["spare_armour"]) - {record["armour"]}))
        record["skills"] = self._skills(record["skills"])
        record["upp"] = self._upp(record["upp"])
        record["gm_notes"] = self._notes(record["gm_notes"])
        return record

    def _items(self, key: str, index: int) -> tuple[object, ...]:
        items = lists.items(self._text(index))
        if len(items) > MAX_ITEMS:
            raise ValidationError(_("A cell can list 300 things at most."))
        found = []
        for item in items:
            with self._reading(index):
                found.append(values.ITEMS[key](item, self.catalogue))
        return tuple(sorted(found))

    def _skills(self, listed: tuple[Level, ...]) -> tuple[Level, ...]:
        in_one_cell = "skills" in self.layout.fields
        levels = {skill: level for skill, level in listed if skill not in self.layout.skills or in_one_cell}

        def settle(skill: str, level: int) -> None:
            if levels.setdefault(skill, level) != level:
                raise ValidationError(_("%(skill)s is given two different levels.") % {"skill": skill})

        for skill, level in listed if in_one_cell else ():
            with self._reading(self.layout.fields["skills"]):
                settle(skill, level)
        for skill, index in self.layout.skills.items():
            if self._raw(index):
                with self._reading(index):
                    if not cells.is_nothing(text := self._text(index)):
                        settle(skill, values.level(text))
        lowest = self.catalogue.campaign.system.lowest_level
        return tuple(sorted(Level(*held) for held in levels.items() if held[1] >= lowest))

    def _upp(self, upp: str) -> str:
        fields, digits = self.layout.fields, list(upp)
        given_whole = "upp" in fields and self.sound and not cells.is_nothing(self._raw(fields["upp"]))
        for position, attribute in enumerate(Attribute):
            if attribute in fields:
                with self._reading(fields[attribute]):
                    if not cells.is_nothing(text := self._text(fields[attribute])):
                        digits[position] = values.attribute(text)
                    if given_whole and digits[position] != upp[position]:
                        raise ValidationError(_("This disagrees with the UPP, %(upp)s.") % {"upp": upp})
        return "".join(digits)

    def _notes(self, notes: str) -> str:
        for column in self.layout.unknown:
            if column.as_notes:
                with self._reading(column.index):
                    noted = _with_note(notes, column.heading, self._text(column.index))
                    notes = values.fitted(noted, Character, "gm_notes")
        return notes

    def _raw(self, index: int) -> str:
        return self.row.cells[index] if index < len(self.row.cells) else ""

    def _text(self, index: int) -> str:
        raw = self._raw(index)
        if isinstance(raw, cells.Numeric):
            return raw
        if isinstance(raw, cells.Uncalculated):
            raise ValidationError(
                _("This formula was saved without its result. Open the file in a spreadsheet and save it.")
            )
        text = cells.paragraphs(raw)
        if cells.ERROR.match(text):
            raise ValidationError(_("The spreadsheet shows the error %(error)s here.") % {"error": text})
        return cells.unguard(text)

    @contextmanager
    def _reading(self, index: int) -> Iterator[None]:
        """Record an invalid cell as a problem and continue, so that all the problems are found at once."""
        place = self.catalogue.place = (self.row.number, self.layout.headings[index])
        try:
            yield
        except ValidationError as error:
            self.sound = False
            self.problems.add(error.messages[0], *place)


def _with_note(notes: str, heading: str, text: str) -> str:
    """Add `[Heading] text`, replacing any such note from an earlier import. Further lines begin with `|`."""
    note = f"[{heading}] " + text.replace("\n", "\n| ") + "\n" if text else ""
    earlier = re.compile(rf"^\[{re.escape(heading)}\] .*\n(?:\| .*\n)*", re.MULTILINE | re.IGNORECASE)
    notes, replaced = earlier.subn(lambda match: note, notes + "\n", count=1)
    return (notes if replaced else notes + note).strip()
