"""Applying one row's values to its character's record. Values that the row doesn't give are unchanged."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.common.text import clean_line, clean_paragraphs, fold_name
from characters.models import Character, Pool, Skill
from characters.models.details import MAX_DETAIL_LENGTH
from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import UPP_DIGITS
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing import amounts, values
from characters.spreadsheets.parsing.headings import NOTES
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.parsing.names import LeftOutError, NameResolver
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.roster import cells, columns, lists, sublists, words
from characters.spreadsheets.roster.languages import keyword_key
from characters.spreadsheets.roster.origin import Origin
from characters.spreadsheets.roster.records import WOUNDS, Amount, Holding, Level, Record

MAX_ITEMS = 300


@dataclass
class RowReader:
    row: CellRow
    layout: ColumnLayout
    resolver: NameResolver
    problems: Remarks
    notices: Remarks
    is_valid: bool = True
    as_exported: Collection[str] = ()
    """The keys of cells that an export wrote. A "-" in one is a real name, and not a placeholder."""
    skipped: Collection[str] = ()
    stamp: Origin | None = None
    """If it is a row of an export."""
    fractions: list[Amount] = field(default_factory=list)
    """What is left of each lasting pool that was written as `7/10`."""

    @cached_property
    def sublists(self) -> sublists.Sublists:
        """A column that was deleted from an export still counts, so that what it held stays as it is."""
        known = self.resolver.sublists
        keys = [key for key in self.layout.fields if sublists.is_sublist(key)]
        keys += [key for key in known.keys if self.stamp.has_column(key)] if self.stamp else [sublists.FLAWS]
        # The column of a group that has since been renamed or deleted keeps the skills that it lists.
        moved = {
            ("skills", name): key
            for key in keys
            if self.stamp and key not in (*known.keys, sublists.FLAWS)
            for name in self._known_skills_in(key)
        }
        return known.in_file(keys, moved)

    def _known_skills_in(self, key: str) -> Iterator[str]:
        for index in self.layout.indexes(key):
            with suppress(ValidationError):
                for typed, _level in filter(None, map(lists.parse_level, self._listed(key, index))):
                    yield from self.resolver.names(Skill).matches(typed.text)

    def name(self) -> str:
        indexes = self.layout.indexes(*columns.NAME_KEYS)
        with self._reading(indexes[0]):
            if not (name := clean_line(" ".join(map(self._text, indexes)))):
                raise ValidationError(_("There is no name. Give one, or leave the row out."))
            return cells.check_field_length(name, Character, "name")
        return ""

    def applied_to(self, before: Record) -> Record:
        record = dict(before)
        for key, (index, *_others) in self.layout.fields.items():
            if key not in self.skipped:
                with self._reading(index):
                    record |= self._values(key, index, before)
        record["weapons"] = tuple(sorted(set(record["weapons"])))
        record["spare_armour"] = tuple(sorted(set(record["spare_armour"]) - {record["armour"]}))
        record["skills"] = self._levels(self._numbers("skills", record, before), dict(before["skills"]))
        record["merits"] = self._with_kept_merits(record, before)
        for key in amounts.KINDS:
            record[key] = tuple(Amount(*each) for each in self._numbers(key, record, before) if each[1])
        record["pools_left"] = self._pools_left(record, before)
        record["upp"] = self._upp(record["upp"])
        for index in self.layout.indexes(NOTES):
            with self._reading(index):
                noted = _with_note(record["gm_notes"], self.layout.labels[index], self._text(index))
                record["gm_notes"] = values.OPTIONAL["gm_notes"](noted)
        if record["merits"] != before["merits"]:
            record["merits"] = self._merits(record["merits"])
        if any(record[key] != before[key] for key in ("upp", *WOUNDS)):
            self._check_wounds(record)
        return record

    def _values(self, key: str, index: int, before: Record) -> Mapping[str, object]:
        if sublists.list_key(key) in values.LIST_ITEMS:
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
        if key == "alive":
            return {"dead": not cells.yes_or_no(text, words.ALIVE, words.DEAD)}
        return self._status(text) if key == "status" else {key: values.REQUIRED[key](text)}

    def _status(self, text: str) -> Mapping[str, object]:
        """Clubs have many more statuses than we do."""
        with suppress(ValidationError):
            return cells.choice(text, values.STATUSES)
        self.notices.add(_("Any status but alive, dead or retired changes nothing."), *self.resolver.place)
        return {}

    def _free_text(self, key: str, before: Record) -> str:
        text = " ".join(map(self._text, self.layout.indexes(key))).strip()
        is_placeholder = cells.is_nothing(text) or (
            key == "player" and (text in words.NOBODY or not keyword_key(text))
        )
        return "" if is_placeholder and key not in self.as_exported and text != before.get(key) else text

    def _items(self, key: str) -> tuple[object, ...]:
        found: list[Any] = []
        self.resolver.sublist = key if sublists.is_sublist(key) else ""
        for index in self.layout.indexes(key):
            with self._reading(index):
                items = self._listed(key, index)
                if len(found) + len(items) > MAX_ITEMS:
                    raise ValidationError(_("A cell can list 300 things at most."))
                for item in items:
                    with self._reading(index), suppress(LeftOutError):
                        found.append(self._item(key, item))
        self._note_misplaced(key, found)
        return tuple(sorted(found))

    def _item(self, key: str, text: str) -> Any:
        left = None
        if key == "pools" and not (self.resolver.knows(Pool, text) or amounts.is_bare_fraction(text)):
            text, left = amounts.split_fraction(text)
        item = values.LIST_ITEMS[sublists.list_key(key)](text, self.resolver)
        if left is not None:
            self._keep_fraction(item.name, left)
        return item

    def _keep_fraction(self, pool: str, left: int) -> None:
        if pool in self.resolver.lasting_pools:
            self.fractions.append(Amount(pool, left))
        else:
            message = _(
                "%(name)s is not a lasting pool, so only its maximum is read. Make it one in Settings."
            )
            self.notices.add(message % {"name": pool}, *self.resolver.place)

    def _note_misplaced(self, key: str, found: Iterable[Any]) -> None:
        for item in found if sublists.is_sublist(key) else ():
            if self.resolver.sublists.homes.get((sublists.list_key(key), item[0])) == key:
                continue
            if key == sublists.FLAWS:
                message = _("%(name)s is not a flaw in this campaign, and an import doesn’t make it one.")
            else:
                message = _(
                    "%(name)s is not in this group, and an import moves no skill. Do that in Settings."
                )
            self.notices.add(message % {"name": item[0]}, self.row.number, self.layout.heading(key))

    def _read_columns(self, key: str) -> list[str]:
        """The keys of the columns that this row gives for a list."""
        return [
            each for each in self.layout.fields if sublists.list_key(each) == key and each not in self.skipped
        ]

    def _typed_and_kept(self, key: str, record: Record, before: Record) -> tuple[list[Any], list[Any]]:
        """A list's items from the cells that were read, and the stored ones that belong in other cells.

        It takes each sublist out of `record`, where `applied_to` put it under its column's key.
        """
        read = self._read_columns(key)
        typed = [item for each in read for item in record.pop(each)]
        return typed, [item for item in before[key] if self.sublists.column_of(key, item) not in read]

    def _with_kept_merits(self, record: Record, before: Record) -> tuple[Holding, ...]:
        typed, kept = self._typed_and_kept("merits", record, before)
        given = {(held.merit, fold_name(held.subject)) for held in typed}
        return tuple(
            sorted([*typed, *(held for held in kept if (held.merit, fold_name(held.subject)) not in given)])
        )

    def _listed(self, key: str, index: int) -> list[str]:
        if key in (*amounts.KINDS, "pools_left"):
            return lists.split_items(amounts.without_thousands_separators(self._text(index)))
        if index not in self.layout.levels:
            return lists.split_items(self._text(index))
        name, typed = (clean_line(self._text(each)) for each in (index, self.layout.levels[index]))
        level = values.level(typed)
        if not cells.is_nothing(name):
            item = name if level in (None, values.NO_LEVEL_GIVEN) else f"{name} {level}"
            return [cells.check_length(item, lists.MAX_ITEM_LENGTH)]
        if level:
            raise ValidationError(_("There is a level beside this, but no skill."))
        return []

    def _numbers(self, key: str, record: Record, before: Record) -> list[tuple[str, int]]:
        """Levels or amounts. A name's own column replaces what is stored, and must agree with a list."""
        in_lists = self.layout.indexes(*self._read_columns(key))
        listed, stored = self._typed_and_kept(key, record, before)
        kept: dict[str, int] = dict(stored)
        held: dict[str, int] = {}

        def settle(name: str, number: int, *indexes: int) -> None:
            if len({held.get(name, number), number} - {values.NO_LEVEL_GIVEN}) > 1:
                self._fail(_("%(name)s is given two different numbers.") % {"name": name}, *indexes)
            held[name] = max(number, held.get(name, number))

        for name, number in listed:
            if key == "skills":
                settle(name, number, *in_lists[:1])
            else:
                held[name] = held.get(name, 0) + number
                if held[name] > (most := amounts.MOST[key]):
                    self._fail(_("Together these come to more than %(most)d.") % {"most": most}, *in_lists)
        for name, index in self.layout.own[key].items():
            with self._reading(index):
                text = self._text(index)
                if text or self.sublists.column_of(key, [name]) not in self.layout.fields:
                    kept.pop(name, None)
                text, left = amounts.split_fraction(text) if key == "pools" else (text, None)
                if left is not None:
                    self._keep_fraction(name, left)
                if not cells.is_nothing(text):
                    own = values.level(text) if key == "skills" else amounts.number(text, key)
                    if own is not None:
                        settle(name, own, index, *in_lists[:1])
        return sorted((kept | held).items())

    def _pools_left(self, record: Record, before: Record) -> tuple[Amount, ...]:
        """Only those that aren't full. A number that the row didn't change gives way to a lower maximum."""
        sizes, given = dict(record["pools"]), record["pools_left"]
        if not self._read_columns("pools_left") or "pools_left" in self.as_exported:
            given = [held for held in given if held.name not in dict(self.fractions)]
        given = sorted([*given, *self.fractions])
        lists = self.layout.indexes("pools_left") or self.layout.indexes("pools")
        for held in (each for each in given if each in self.fractions or each not in before["pools_left"]):
            own = self.layout.own["pools"].get(held.name)
            column = [own] if own is not None and held in self.fractions else lists
            if held.name not in sizes or held.amount > sizes[held.name]:
                why = _("What is left of %(name)s needs a maximum that is at least as high.")
                self._fail(why % {"name": held.name}, *column)
            elif any(name == held.name and left != held.amount for name, left in given):
                self._fail(_("%(name)s is given two different numbers.") % {"name": held.name}, *column)
        return tuple(held for held in dict.fromkeys(given) if held.amount < sizes.get(held.name, 0))

    def _levels(self, held: list[tuple[str, int]], had: Mapping[str, int]) -> tuple[Level, ...]:
        unstated = {skill: had.get(skill, 1) for skill, level in held if level == values.NO_LEVEL_GIVEN}
        if unstated.keys() - had.keys():
            self.notices.add(_("A skill with no level is taken as level 1."), self.row.number)
        for skill, level in held:
            highest = self.resolver.highest_levels.get(skill, level)
            if level > highest and level != had.get(skill):
                message = _("%(skill)s is above its group’s highest level, %(level)d, and is kept as typed.")
                self.notices.add(message % {"skill": skill, "level": highest}, self.row.number)
        lowest = self.resolver.campaign.system.lowest_level
        return tuple(Level(*each) for each in (dict(held) | unstated).items() if each[1] >= lowest)

    def _merits(self, holdings: tuple[Holding, ...]) -> tuple[Holding, ...]:
        """As on the character's form: once, or once for each subject if the merit is repeatable."""
        once = {(held.merit, fold_name(held.subject), held.tier): held for held in reversed(holdings)}
        subjects = defaultdict(list)
        for merit, subject, _tier in once:
            subjects[merit].append(subject)
        for merit, held in subjects.items():
            if len(held) > 1 and (len(set(held)) < len(held) or not self.resolver.is_repeatable(merit)):
                message = _("They can have %(merit)s only once.") % {"merit": merit}
                self._fail(message, *self.layout.indexes("merits", sublists.FLAWS))
        return tuple(sorted(once.values()))

    def _check_wounds(self, record: Record) -> None:
        for key, attribute, digit in zip(WOUNDS, Attribute, record["upp"], strict=False):
            if record[key] > (full := UPP_DIGITS.index(digit)):
                params = {"attribute": attribute, "full": full, "lost": record[key]}
                message = _("They have %(attribute)s %(full)d, so can’t have lost %(lost)d.") % params
                self._fail(message, *self.layout.indexes(key, attribute, "upp")[:1])

    def _upp(self, upp: str) -> str:
        digits = list(upp)
        whole = self.layout.indexes("upp") if self.is_valid and "upp" not in self.skipped else []
        for position, attribute in enumerate(Attribute):
            for index in self.layout.indexes(attribute):
                with self._reading(index):
                    if not cells.is_nothing(text := self._text(index)):
                        digits[position] = values.attribute(text)
                    if (
                        whole
                        and not cells.is_nothing(self.row.at(whole[0]))
                        and digits[position] != upp[position]
                    ):
                        raise ValidationError(_("This disagrees with the UPP, %(upp)s.") % {"upp": upp})
        return "".join(digits)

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
        self.resolver.place = (self.row.number, self.layout.labels[index])
        try:
            yield
        except ValidationError as error:
            self._fail(error.messages[0], index)

    def _fail(self, message: str, *indexes: int) -> None:
        self.is_valid = False
        for label in [self.layout.labels[index] for index in indexes] or [""]:
            self.problems.add(message, self.row.number, label)


def _with_note(notes: str, heading: str, text: str) -> str:
    """Add `[Heading] text`, replacing any such note from an earlier import. Further lines begin with `|`."""
    note = f"[{heading}] " + text.replace("\n", "\n| ") + "\n" if text else ""
    earlier = re.compile(rf"^\[{re.escape(heading)}\] .*\n(?:\| .*\n)*", re.MULTILINE | re.IGNORECASE)
    notes, replaced = earlier.subn(lambda match: note, notes + "\n", count=1)
    return (notes if replaced else notes + note).strip()
