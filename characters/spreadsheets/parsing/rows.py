"""Applying one row's values to its character's record. Values that the row doesn't give are unchanged."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.common.text import clean_line, clean_paragraphs, fold_name
from characters.models import Character
from characters.models.campaign import MAX_DETAIL_LENGTH
from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import UPP_DIGITS
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing import amounts, values
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.parsing.names import LeftOutError, NameResolver
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.roster import cells, lists
from characters.spreadsheets.roster.records import Amount, Holding, Level, Record

MAX_ITEMS = 300
WOUNDS = ("str_lost", "dex_lost", "end_lost")


@dataclass
class RowReader:
    row: CellRow
    layout: ColumnLayout
    resolver: NameResolver
    problems: Remarks
    is_valid: bool = True
    as_exported: Collection[str] = ()
    """The keys of cells that an export wrote. A "-" in one is a real name, and not a placeholder."""
    skipped: Collection[str] = ()

    def name(self) -> str:
        keys = self.layout.name_keys
        with self._reading(self.layout.fields[keys[0]]):
            name = clean_line(" ".join(self._text(self.layout.fields[key]) for key in keys))
            if not name:
                raise ValidationError(_("There is no name. Give one, or leave the row out."))
            return values.check_field_length(name, Character, "name")
        return ""

    def applied_to(self, before: Record) -> Record:
        record = dict(before)
        for key, index in self.layout.fields.items():
            if key not in self.skipped:
                with self._reading(index):
                    record |= self._values(key, index, before)
        record["weapons"] = tuple(sorted(set(record["weapons"])))
        record["spare_armour"] = tuple(sorted(set(record["spare_armour"]) - {record["armour"]}))
        record["skills"] = self._skills(record["skills"])
        for key in amounts.KINDS:
            record[key] = self._amounts(key, record[key])
        record["upp"] = self._upp(record["upp"])
        record["gm_notes"] = self._notes(record["gm_notes"])
        if record["merits"] != before["merits"]:
            record["merits"] = self._merits(record["merits"])
        if any(record[key] != before[key] for key in ("upp", *WOUNDS)):
            self._check_wounds(record)
        return record

    def _values(self, key: str, index: int, before: Record) -> Mapping[str, object]:
        if key in values.LIST_ITEMS:
            return {key: self._items(key)}
        if key in values.OPTIONAL:
            return {key: values.OPTIONAL[key](self._free_text(key, before))}
        if detail := self.layout.details.get(key):
            text = self._free_text(key, before)
            return {key: cells.check_length(text if detail.long else clean_line(text), MAX_DETAIL_LENGTH)}
        if key == "armour":
            return {key: values.worn_armour(self._text(index), self.resolver)}
        if key not in (*values.REQUIRED, "status", "alive") or cells.is_nothing(text := self._text(index)):
            return {}
        if key in values.REQUIRED:
            return {key: values.REQUIRED[key](text)}
        return values.dead_and_retired(key, text)

    def _free_text(self, key: str, before: Record) -> str:
        text = " ".join(map(self._text, self.layout.indexes(key))).strip()
        is_placeholder = cells.is_nobody(text) if key == "player" else cells.is_nothing(text)
        return "" if is_placeholder and key not in self.as_exported and text != before.get(key) else text

    def _items(self, key: str) -> tuple[object, ...]:
        found: list[Any] = []
        for index in self.layout.indexes(key):
            with self._reading(index):
                items = self._listed(key, index)
                if len(found) + len(items) > MAX_ITEMS:
                    raise ValidationError(_("A cell can list 300 things at most."))
                for item in items:
                    with self._reading(index), suppress(LeftOutError):
                        found.append(values.LIST_ITEMS[key](item, self.resolver))
        return tuple(sorted(found))

    def _listed(self, key: str, index: int) -> list[str]:
        if key in amounts.KINDS:
            return lists.split_items(amounts.without_thousands_separators(self._text(index)))
        if index not in self.layout.levels:
            return lists.split_items(self._text(index))
        name, level = (clean_line(self._text(each)) for each in (index, self.layout.levels[index]))
        if not cells.is_nothing(name):
            item = name if cells.is_nothing(level) else f"{name} {values.level(level)}"
            return [cells.check_length(item, lists.MAX_ITEM_LENGTH)]
        if not cells.is_nothing(level) and values.level(level):
            raise ValidationError(_("There is a level beside this, but no skill."))
        return []

    def _skills(self, listed: tuple[Level, ...]) -> tuple[Level, ...]:
        """A skill's own column must agree with a list in the same row, and replaces what is stored."""
        in_one_cell = "skills" in self.layout.fields and "skills" not in self.skipped
        emptied = "skills" not in self.layout.fields
        own = {skill: n for skill, n in self.layout.skills.items() if emptied or self.row.at(n).strip()}
        levels = {skill: level for skill, level in listed if skill not in own or in_one_cell}

        def settle(skill: str, level: int) -> None:
            if levels.setdefault(skill, level) != level:
                raise ValidationError(_("%(skill)s is given two different levels.") % {"skill": skill})

        for skill, level in listed if in_one_cell else ():
            with self._reading(self.layout.fields["skills"]):
                settle(skill, level)
        for skill, index in own.items():
            if self.row.at(index):
                with self._reading(index):
                    if not cells.is_nothing(text := self._text(index)):
                        settle(skill, values.level(text))
        lowest = self.resolver.campaign.system.lowest_level
        return tuple(sorted(Level(*held) for held in levels.items() if held[1] >= lowest))

    def _amounts(self, key: str, listed: tuple[Amount, ...]) -> tuple[Amount, ...]:
        """Works like `_skills`. What a cell lists twice is added up."""
        held: Counter[str] = Counter()
        for name, amount in listed:
            held[name] += amount
        has_list = key in self.layout.fields
        if has_list and max(held.values(), default=0) > (most := amounts.KINDS[key].most):
            with self._reading(self.layout.fields[key]):
                raise ValidationError(_("Together these come to more than %(most)d.") % {"most": most})
        for name, index in self.layout.amounts.get(key, {}).items():
            with self._reading(index):
                if (text := self._text(index)) or not has_list:
                    own = 0 if cells.is_nothing(text) else amounts.number(text, key)
                    if has_list and key not in self.skipped and held.get(name, own) != own:
                        raise ValidationError(_("%(name)s is given two different numbers.") % {"name": name})
                    held[name] = own
        return tuple(sorted(Amount(*each) for each in held.items() if each[1]))

    def _merits(self, holdings: tuple[Holding, ...]) -> tuple[Holding, ...]:
        """As on the character's form: once, or once for each subject if the merit is repeatable."""
        once = {(held.merit, fold_name(held.subject), held.tier): held for held in reversed(holdings)}
        subjects = defaultdict(list)
        for merit, subject, _tier in once:
            subjects[merit].append(subject)
        for merit, held in subjects.items():
            if len(held) > 1 and (len(set(held)) < len(held) or not self.resolver.is_repeatable(merit)):
                with self._reading(self.layout.fields["merits"]):
                    raise ValidationError(_("They can have %(merit)s only once.") % {"merit": merit})
        return tuple(sorted(once.values()))

    def _check_wounds(self, record: Record) -> None:
        for key, attribute, digit in zip(WOUNDS, Attribute, record["upp"], strict=False):
            given = [index for each in (key, attribute, "upp") for index in self.layout.indexes(each)]
            if given and record[key] > (full := UPP_DIGITS.index(digit)):
                with self._reading(given[0]):
                    params = {"attribute": attribute, "full": full, "lost": record[key]}
                    raise ValidationError(
                        _("They have %(attribute)s %(full)d, so can’t have lost %(lost)d.") % params
                    )

    def _upp(self, upp: str) -> str:
        fields, digits = self.layout.fields, list(upp)
        is_read = "upp" in fields and "upp" not in self.skipped and self.is_valid
        given_whole = is_read and not cells.is_nothing(self.row.at(fields["upp"]))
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
                    notes = values.check_field_length(noted, Character, "gm_notes")
        return notes

    def _text(self, index: int) -> str:
        raw = self.row.at(index)
        if isinstance(raw, cells.NumericCell):
            return raw
        if isinstance(raw, cells.UncalculatedFormula):
            raise ValidationError(
                _("This formula was saved without its result. Open the file in a spreadsheet and save it.")
            )
        text = clean_paragraphs(raw)
        if cells.ERROR.match(text):
            raise ValidationError(_("The spreadsheet shows the error %(error)s here.") % {"error": text})
        return cells.unescape_formula(text)

    @contextmanager
    def _reading(self, index: int) -> Iterator[None]:
        """Record an invalid cell as a problem and continue, so that all the problems are found at once."""
        place = self.resolver.place = (self.row.number, self.layout.headings[index])
        try:
            yield
        except ValidationError as error:
            self.is_valid = False
            self.problems.add(error.messages[0], *place)


def _with_note(notes: str, heading: str, text: str) -> str:
    """Add `[Heading] text`, replacing any such note from an earlier import. Further lines begin with `|`."""
    note = f"[{heading}] " + text.replace("\n", "\n| ") + "\n" if text else ""
    earlier = re.compile(rf"^\[{re.escape(heading)}\] .*\n(?:\| .*\n)*", re.MULTILINE | re.IGNORECASE)
    notes, replaced = earlier.subn(lambda match: note, notes + "\n", count=1)
    return (notes if replaced else notes + note).strip()
