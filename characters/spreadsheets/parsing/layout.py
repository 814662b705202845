"""What each column of a table means to one campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.campaigns import club_words
from characters.campaigns.club_words import standard_or_own, with_words
from characters.catalogue.samples import CatalogueModel
from characters.common.text import clean_line, fold_name
from characters.models import Armour, Detail, Item, Pool, Skill, SkillGroup, Weapon
from characters.models.details import MAX_DETAILS
from characters.sheets.frozen.catalogue import Attribute
from characters.spreadsheets.guessing import EVERY_ROW, LEAVE_OUT, Question, Topic
from characters.spreadsheets.parsing import amounts, headings, values
from characters.spreadsheets.parsing.headings import NEW_DETAIL, NEW_PLAYER_DETAIL, NEW_SKILL, SKILL_PREFIX
from characters.spreadsheets.parsing.names import LeftOutError, NameIndex, NameResolver
from characters.spreadsheets.parsing.table import RosterTable
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.roster import cells, columns, languages, lists, origin, records, sublists

LONG_DETAIL = 100
# The list and the model of a column that one skill, item or pool has to itself, by how its meaning begins.
OWN_COLUMNS: Mapping[str, tuple[str, type[CatalogueModel]]] = {
    SKILL_PREFIX: ("skills", Skill),
    headings.NEW_ITEM: ("items", Item),
    headings.NEW_POOL: ("pools", Pool),
}


@dataclass
class ColumnLayout:
    labels: list[str]
    """The headings, made distinct."""
    details: dict[str, Detail]
    """The campaign's custom fields by key, with the unsaved ones that the import would add."""
    fields: dict[str, list[int]] = field(default_factory=dict)
    own: dict[str, dict[str, int]] = field(default_factory=lambda: {"skills": {}, "items": {}, "pools": {}})
    """For each list, the column that a name has to itself."""
    levels: dict[int, int] = field(default_factory=dict)
    """For a column of skills' names, the column of their levels."""

    def indexes(self, *keys: str) -> list[int]:
        return [index for key in keys for index in self.fields.get(key, ())]

    def heading(self, *keys: str) -> str:
        return next((self.labels[index] for index in self.indexes(*keys)), "")


class LayoutBuilder:
    def __init__(self, table: RosterTable, resolver: NameResolver, problems: Remarks) -> None:
        self.resolver, self.questions, self.problems = resolver, resolver.questions, problems
        self.header_row = table.header.number
        width = max(len(row.cells) for row in (table.header, *(table.rows if table.sheet else ())))
        self.typed = [clean_line(cells.unescape_formula(table.header.at(index))) for index in range(width)]
        self.filled = [[cell for row in table.rows if (cell := row.at(n)).strip()] for n in range(width)]
        details = {records.detail_key(detail): detail for detail in resolver.details}
        self.layout = ColumnLayout(_labels(self.typed), details)
        self.guesser = headings.HeadingGuesser(resolver)
        self.choices = self._choices()
        self.asked: dict[int, Question] = {}
        self.certain: dict[int, str] = {}
        """Meanings that the file itself confirms."""
        self.slots: dict[int, int] = {}
        """For a column of levels, the column of their skills' names."""

    def build(self) -> ColumnLayout:
        likely = self.guesser.guess(self.typed, self.filled)
        self.resolver.is_export = "origin" in likely
        if self.resolver.is_export:
            self._correct_guesses_from_stamp(likely)
        for index, meaning in enumerate(likely):
            if meaning == "origin":
                self.layout.fields[meaning] = [index]
            elif self.typed[index] or self.filled[index]:
                self.asked[index] = self._ask(index, meaning)
        if not any(question.answer in columns.NAME_KEYS for question in self.asked.values()):
            self._ask_for_names(likely)
        self._pair_levels(likely)
        for index, question in self.asked.items():
            self.resolver.place = (self.header_row, question.label)
            # No file can do without its names, so a problem with one name doesn't count against the column.
            row = self.header_row if question.answer in columns.NAME_KEYS else EVERY_ROW
            # A list replaces the stored one, so its columns are withdrawn together.
            is_list = sublists.list_key(question.answer) in records.LISTS
            same = (each for each in self.asked.values() if is_list and each.answer == question.answer)
            question.places = {(row, each.label) for each in (question, *same)}
            try:
                self._use(index, question)
            except LeftOutError:
                continue
            except ValidationError as error:
                self.problems.add(error.messages[0], *self.resolver.place)
        return self.layout

    def _correct_guesses_from_stamp(self, likely: list[str]) -> None:
        """An export's last column tells which were custom fields, even if they are called Notes or Status.

        It also tells which held flaws, or the skills of a group that this campaign may lack.
        """
        stamps = filter(None, map(origin.read, self.filled[likely.index("origin")]))
        for stamp in islice(stamps, 1):
            for index, heading in enumerate(self.typed):
                names = (heading, columns.without_player_prefix(heading))
                is_detail = any(stamp.has_column(records.DETAIL_PREFIX + name) for name in names)
                # An export has the standard headings, so there a club's word is the name of something else.
                with club_words.override(club_words.ClubWords()), languages.override(languages.ENGLISH):
                    is_known = self.guesser.exact(heading) or self.guesser.details.find(names[1])
                if is_detail and not is_known:
                    likely[index] = ""
                elif not is_detail and (key := self._exported_as(heading, stamp)):
                    likely[index] = self.certain[index] = key
                    self.choices.setdefault(key, heading)

    def _exported_as(self, heading: str, stamp: origin.Origin) -> str:
        """The key of the column that the export gave this heading, where the campaign might misread it."""
        group = sublists.GROUP_PREFIX + heading.partition("(")[2].removesuffix(")")
        keys = [key for key in (group, sublists.FLAWS) if sublists.is_heading(heading, key)]
        column = columns.find(heading, self.guesser.system)
        if column and languages.active() != languages.ENGLISH:
            # This campaign may have a skill called Waffen. Had the export's, it would have written Weapons.
            english = column.spellings.written_in(languages.ENGLISH)
            if heading == (english if english in self.typed else str(column.spellings)):
                keys.append(column.key)
        return next((key for key in keys if stamp.has_column(key)), "")

    def _pair_levels(self, likely: Sequence[str]) -> None:
        """A column that is left out keeps its place, so that its neighbour doesn't get the wrong levels."""
        waiting = []
        for index, question in self.asked.items():
            meaning = likely[index] if question.answer == LEAVE_OUT else question.answer
            if sublists.list_key(meaning) == "skills":
                waiting.append(index)
            elif meaning == "level" and waiting:
                self.slots[index] = waiting.pop(0)

    def _choices(self) -> dict[str, str]:
        own = (*columns.COLUMNS, *columns.OTHER_COLUMNS, *columns.GUESSED_COLUMNS)
        return {
            LEAVE_OUT: _("Leave it out"),
            NEW_DETAIL: _("A new custom field of the character"),
            NEW_PLAYER_DETAIL: _("A new custom field of the player"),
            NEW_SKILL: _("A new skill"),
            headings.NEW_GROUP: _("The skills of a new group"),
            headings.NEW_ITEM: _("A new item"),
            headings.NEW_POOL: _("A new pool"),
            headings.NOTES: with_words(
                standard_or_own("gm", _("Add it to the GM notes"), _("Add it to “%(gm_word)s notes”"))
            ),
            **{column.key: column.label for column in own if column.used(self.guesser.system)},
            **{key: sublists.heading(key) for key in self.guesser.sublists},
            **({sublists.FLAWS: sublists.heading(sublists.FLAWS)} if self.guesser.has_merits else {}),
            **{key: columns.for_detail(detail).label for key, detail in self.layout.details.items()},
            **{SKILL_PREFIX + skill: skill for skill in self.guesser.skills},
            **{f"{key}:{name}": name for key, names in self.guesser.supplies.items() for name in names},
        }

    def _ask(self, index: int, likely: str) -> Question:
        label, filled, is_export = self.layout.labels[index], self.filled[index], self.resolver.is_export
        choices, heading = dict(self.choices), self.typed[index]
        if (likely in amounts.KINDS and not self._expects(likely)) or self._has_no_names(likely, filled):
            likely = ""
        elif likely and likely not in choices:
            # A heading such as "skill:novice" over ticks is a tag, and not a new skill.
            choices[likely] = likely.removeprefix(SKILL_PREFIX)
            likely = "" if all(cells.tick(cell) is not None for cell in filled) else likely
        exact = self.certain.get(index) or self.guesser.exact(heading)
        if likely and likely == exact and not _holds_something_else(likely, filled):
            default, guess = likely, ""
        else:
            default, guess = LEAVE_OUT, likely or self._guess_unknown(heading, filled)
        example = _("A column, with “%(cell)s”") % {"cell": cells.shorten(filled[0])} if filled else ""
        question = self.questions.ask(
            Topic.COLUMN, label, label, choices, default, guess, example, remember=not is_export
        )
        question.doubtful = bool(filled) and (question.doubtful or default == LEAVE_OUT)
        # Next time, what is new will be there to match the heading. A letter means another column by then.
        is_new = question.answer in (
            NEW_SKILL,
            NEW_DETAIL,
            NEW_PLAYER_DETAIL,
            headings.NEW_GROUP,
            *OWN_COLUMNS,
        )
        if question.given and (is_new or not self.typed[index]):
            self.questions.to_remember[question.key] = ""
        return question

    def _ask_for_names(self, likely: Sequence[str]) -> None:
        """There is a guess only if the campaign remembers that the heading Name meant something else."""
        by_label = {question.label: question for question in self.asked.values()}
        guess = next(
            (each.label for n, each in self.asked.items() if likely[n] == "name" and not each.given), ""
        )
        choices = {"": _("Choose…"), **{label: label for label in by_label}}
        question = self.questions.ask(
            Topic.NAME_COLUMN, "", _("Which column has the names?"), choices, guess=guess
        )
        if column := by_label.get(question.answer):
            column.answer, column.guessed, column.doubtful = "name", False, False
            self.questions.to_remember[column.key] = "name"
        else:
            self.problems.add(_("There is no column of names. Say which column has the characters’ names."))

    def _expects(self, key: str) -> bool:
        """The command line adds a campaign's first items or pools only if it is asked to."""
        return self.questions.previewed or self.resolver.is_export or any(self.guesser.supplies[key])

    def _has_no_names(self, meaning: str, filled: Sequence[str]) -> bool:
        """Under Armour, many sheets have points."""
        if self.resolver.is_export or meaning not in ("weapons", "armour") or not filled:
            return False
        known = self.resolver.names(Weapon if meaning == "weapons" else Armour)
        return all(cell.strip().isdecimal() and not known.find(cell) for cell in filled)

    def _guess_unknown(self, heading: str, filled: Sequence[str]) -> str:
        for key, model in amounts.KINDS.items():
            if self.resolver.knows(model, heading) and self._expects(key):
                return f"{key}:"
        word = headings.personal_word(heading)
        for meaning, detail in self.layout.details.items():
            name = languages.key(detail.name, languages.active())
            if word not in ("", "player") and word == name and _is_for_gms(detail):
                return meaning
        if not (heading and (self.questions.previewed or self.questions.add_missing)):
            return ""
        if self.resolver.is_export:
            return NEW_DETAIL if columns.without_player_prefix(heading) == heading else NEW_PLAYER_DETAIL
        if word:
            return NEW_PLAYER_DETAIL
        if not (self.questions.previewed and headings.looks_like_a_skill(heading, filled)):
            return ""
        used = f"{SKILL_PREFIX}{self.resolver.skill_used_for(heading) or ''}"
        return used if used in self.choices and used not in map(self.guesser.exact, self.typed) else NEW_SKILL

    def _use(self, index: int, question: Question) -> None:
        layout, meaning = self.layout, SKILL_PREFIX if question.answer == NEW_SKILL else question.answer
        start, colon, name = meaning.partition(":")
        if own := OWN_COLUMNS.get(start + colon):
            typed = lists.TypedName(name or self.typed[index].rstrip(":"))
            is_wanted = not name and (question.given or self.questions.previewed)
            name = self.resolver.resolve(own[1], typed, add=is_wanted)
            self._require_same(layout.own[own[0]].setdefault(name, index), index)
        elif meaning == "level":
            skills = self.asked.get(self.slots.get(index, -1))
            if skills is None or sublists.list_key(skills.answer) != "skills":
                raise ValidationError(_("There is no column of skills to its left that lacks a level."))
            layout.levels[self.slots[index]] = index
            question.places.add((EVERY_ROW, skills.label))
        elif meaning == headings.NEW_GROUP:
            layout.fields.setdefault(self._new_group(index), []).append(index)
        elif sublists.list_key(meaning) in headings.REPEATABLE:
            layout.fields.setdefault(meaning, []).append(index)
        elif meaning != LEAVE_OUT:
            key = self._new_detail(index, meaning) if meaning in (NEW_DETAIL, NEW_PLAYER_DETAIL) else meaning
            self._require_same(layout.fields.setdefault(key, [index])[0], index)

    def _new_group(self, index: int) -> str:
        """Columns such as Power 1 and Power 2 are one group."""
        label = self.layout.labels[index]
        key = sublists.GROUP_PREFIX + cells.check_field_length(
            label.rstrip("0123456789 :") or label, SkillGroup, "name"
        )
        return NameIndex([*self.guesser.sublists, *self.layout.fields]).find(key) or key

    def _new_detail(self, index: int, meaning: str) -> str:
        about = Detail.About.PLAYER if meaning == NEW_PLAYER_DETAIL else Detail.About.CHARACTER
        campaign, details = self.resolver.campaign, self.layout.details
        label = self.layout.labels[index]
        name = (columns.without_player_prefix(label) if meaning == NEW_PLAYER_DETAIL else label)[:60].strip()
        key = records.DETAIL_PREFIX + name
        if key in details and details[key].about == about and _is_for_gms(details[key]):
            return key
        if columns.is_heading(name, campaign.system) or NameIndex(map(str, details.values())).find(name):
            raise ValidationError(
                _("The campaign already has “%(name)s”. Choose it from the list.") % {"name": name}
            )
        if len(details) >= MAX_DETAILS:
            raise ValidationError(_("A campaign can have 50 custom fields at most."))
        long = any("\n" in cell or len(cell) > LONG_DETAIL for cell in self.filled[index])
        details[key] = Detail(campaign=campaign, name=name, about=about, long=long)
        return key

    def _require_same(self, first: int, index: int) -> None:
        if first != index:
            both = [f"{cells.column_letter(n + 1)} ({cells.shorten(self.typed[n])})" for n in (first, index)]
            guessed = next((self.asked[n].label for n in (index, first) if self.asked[n].guessed), "")
            message = _(
                "Columns %(first)s and %(second)s mean the same. Leave one out, or say what it means."
            )
            self.problems.add(message % {"first": both[0], "second": both[1]}, self.header_row, guessed)


def _labels(typed: Sequence[str]) -> list[str]:
    labels: dict[str, str] = {}
    for number, text in enumerate(typed, 1):
        label = cells.shorten(text) or cells.column_letter(number)
        while fold_name(label) in labels:
            label = f"{label} ({cells.column_letter(number)})"
        labels[fold_name(label)] = label
    return list(labels.values())


def _is_for_gms(detail: Detail) -> bool:
    return detail.seen_by == Detail.SeenBy.GMS


def _holds_something_else(meaning: str, filled: Sequence[str]) -> bool:
    """A heading of ours is no guess, unless it is an everyday word over several cells of which none fit."""
    readers = {"kind": values.REQUIRED["kind"], "xp": values.REQUIRED["xp"]}
    readers |= dict.fromkeys(Attribute, values.attribute)
    reader = values.level if meaning.startswith(SKILL_PREFIX) else readers.get(meaning)
    return bool(reader and len(filled) > 1 and not any(values.can_read(reader, cell) for cell in filled))
