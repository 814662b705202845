"""What each column of a table means to one campaign."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.catalogue import samples
from characters.catalogue.samples import CatalogueModel
from characters.common.text import clean_line, fold_name
from characters.models import Detail, Skill
from characters.models.campaign import MAX_DETAILS
from characters.spreadsheets.parsing import amounts, headings, values
from characters.spreadsheets.parsing.headings import (
    NEW_DETAIL,
    NEW_ITEM,
    NEW_PLAYER_DETAIL,
    NEW_POOL,
    NEW_SKILL,
    NOTES,
    SKILL_PREFIX,
    HeadingGuesser,
)
from characters.spreadsheets.parsing.names import LeftOutError, NameIndex, NameResolver
from characters.spreadsheets.parsing.table import RosterTable
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.questions import LEAVE_OUT, QuestionTopic, question_key
from characters.spreadsheets.roster import cells, columns, lists, records

LONG_DETAIL = 100


@dataclass(frozen=True)
class ImportOptions:
    add_missing: bool = False
    as_notes: Collection[str] = ()
    """Headings of unknown columns that go into the GM notes."""
    as_skills: Collection[str] = ()
    """Headings of unknown columns that hold the levels of a new skill."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the keys of `questions`."""
    guess: bool = False
    """Make the bolder guesses too, because a GM will see them before anything is saved."""


@dataclass(frozen=True)
class UnknownColumn:
    index: int
    heading: str
    example: str
    holds_levels: bool
    nearest: str | None
    as_notes: bool
    as_skill: bool


@dataclass
class ColumnLayout:
    headings: list[str]
    fields: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    unknown: list[UnknownColumn] = field(default_factory=list)
    more: dict[str, list[int]] = field(default_factory=dict)
    """The further columns of a meaning that is in `fields`."""
    levels: dict[int, int] = field(default_factory=dict)
    """For a column of skills' names, the column of their levels."""
    details: dict[str, Detail] = field(default_factory=dict)
    """The campaign's details by key, with the unsaved ones that the import would add."""
    amounts: dict[str, dict[str, int]] = field(default_factory=dict)
    """Under "items" and "pools", the column that each has to itself."""

    def heading(self, key: str) -> str:
        return self.headings[self.fields[key]] if key in self.fields else ""

    def indexes(self, key: str) -> list[int]:
        return [self.fields[key], *self.more.get(key, ())] if key in self.fields else []

    @property
    def name_keys(self) -> list[str]:
        return [key for key in columns.NAME_KEYS if key in self.fields]


def heading_guesser(resolver: NameResolver, details: Iterable[Detail]) -> HeadingGuesser:
    campaign = resolver.campaign
    skills = NameIndex([*resolver.name_index(Skill)])
    for sample in samples.SAMPLES[campaign.sample_set][Skill]:
        if not skills.find_loosely(sample.name):
            skills.add(sample.name)
    supplies = {key: resolver.name_index(kind.model) for key, kind in amounts.KINDS.items()}
    return HeadingGuesser(
        campaign.system, skills, NameIndex(detail.name for detail in details), resolver.questions, supplies
    )


class LayoutBuilder:
    def __init__(
        self, table: RosterTable, resolver: NameResolver, options: ImportOptions, problems: Remarks
    ) -> None:
        self.table, self.resolver, self.options, self.problems = table, resolver, options, problems
        width = max(len(row.cells) for row in (table.header, *(table.rows if table.sheet else ())))
        self.typed = [clean_line(cells.unescape_formula(table.header.at(index))) for index in range(width)]
        self.filled = [[cell for row in table.rows if (cell := row.at(n)).strip()] for n in range(width)]
        self.layout = ColumnLayout(
            [cells.shorten(text) or cells.column_letter(n) for n, text in enumerate(self.typed, 1)]
        )
        details = records.campaign_details(resolver.campaign)
        self.layout.details = {records.detail_key(detail): detail for detail in details}
        self.guesser = heading_guesser(resolver, details)
        self.choices = self._choices()

    def build(self) -> ColumnLayout:
        guesses, questions = self.guesser.guess(self.typed, self.filled), self.resolver.questions
        self.resolver.exact = "origin" in guesses
        remembered = questions.remembered
        if self.resolver.exact or not self._memory_leaves_a_name(guesses):
            questions.remembered = {}
        meanings = {
            index: self._ask(index, guess)
            for index, guess in enumerate(guesses)
            if self.typed[index] or self.filled[index]
        }
        questions.remembered = remembered
        for index, meaning in meanings.items():
            self.resolver.place = (self.table.header.number, self.layout.headings[index])
            try:
                self._use(index, meaning)
            except ValidationError as error:
                self.problems.add(error.messages[0], *self.resolver.place)

        offered = {fold_name(column.heading) for column in self.layout.unknown}
        for heading in (*self.options.as_notes, *self.options.as_skills):
            if fold_name(heading) not in offered:
                self.problems.add(_("“%(heading)s” is not among the unknown columns.") % {"heading": heading})
        if not self.layout.name_keys:
            self.problems.add(_("There is no column of names. Say which column has the characters’ names."))
        return self.layout

    def _memory_leaves_a_name(self, guesses: Sequence[str]) -> bool:
        """Another file may use the heading Name for something else."""
        remembered = self.resolver.questions.remembered
        keys = (question_key(QuestionTopic.COLUMN, self._label(index)) for index in range(len(guesses)))
        meanings = {remembered.get(each, guess) for each, guess in zip(keys, guesses, strict=True)}
        return bool(meanings & set(columns.NAME_KEYS)) or not set(guesses) & set(columns.NAME_KEYS)

    def _choices(self) -> dict[str, str]:
        system = self.resolver.campaign.system
        own = (*columns.COLUMNS, *columns.OTHER_COLUMNS, *columns.GUESSED_COLUMNS)
        return {
            LEAVE_OUT: _("Leave it out"),
            NEW_DETAIL: _("A new detail of the character"),
            NEW_PLAYER_DETAIL: _("A new detail of the player"),
            NEW_SKILL: _("A new skill"),
            NEW_ITEM: _("A new item"),
            NEW_POOL: _("A new pool"),
            NOTES: _("Add it to the GM notes"),
            **{column.key: column.heading for column in own if column.used(system)},
            **{key: columns.for_detail(detail).heading for key, detail in self.layout.details.items()},
            **{SKILL_PREFIX + skill: skill for skill in self.resolver.name_index(Skill)},
            **{f"{key}:{name}": name for key, names in self.guesser.supplies.items() for name in names},
        }

    def _ask(self, index: int, guess: str) -> str:
        if guess == "origin":
            return guess
        label, questions = self._label(index), self.resolver.questions
        ticked = {NOTES: self.options.as_notes, NEW_SKILL: self.options.as_skills}
        flagged = next((each for each in ticked if fold_name(label) in map(fold_name, ticked[each])), "")
        exact = self.guesser.exact(self.typed[index])
        if guess in amounts.KINDS and not self._expects(guess):
            guess = ""
        if flagged and not (guess and guess == exact):
            return flagged
        guess = guess or self._as_sample(self.typed[index]) or self._as_detail(self.typed[index]) or LEAVE_OUT
        choices = self.choices | {guess: self.choices.get(guess, guess.removeprefix(SKILL_PREFIX))}
        example = cells.shorten(self.filled[index][0]) if self.filled[index] else ""
        guessed = guess not in (exact, LEAVE_OUT)
        question = questions.ask(QuestionTopic.COLUMN, label, label, choices, guess, example, guessed=guessed)
        answer = question.answer
        # Next time, the new skill or detail is there to match the heading.
        is_new = answer in (NEW_SKILL, NEW_DETAIL, NEW_PLAYER_DETAIL, NEW_ITEM, NEW_POOL)
        if self.typed[index] and not self.resolver.exact:
            questions.to_remember[question.key] = "" if is_new or answer == guess else answer
        return answer

    def _expects(self, key: str) -> bool:
        """The command line adds a campaign's first items or pools only if it is asked to."""
        return self.options.guess or self.resolver.exact or any(self.guesser.supplies[key])

    def _as_sample(self, heading: str) -> str:
        known = (key for key, kind in amounts.KINDS.items() if self.resolver.knows(kind.model, heading))
        return next((f"{key}:" for key in known if self._expects(key)), "")

    def _as_detail(self, heading: str) -> str:
        word = headings.personal_word(heading)
        taken = set(map(self.guesser.exact, self.typed)) if word else set()
        for meaning, detail in self.layout.details.items():
            if word and word != "player" and word == cells.keyword_key(detail.name) and meaning not in taken:
                return meaning
        if not (heading and (self.options.guess or self.options.add_missing)):
            return ""
        if self.resolver.exact:
            return NEW_PLAYER_DETAIL if heading.startswith(columns.PLAYER_DETAIL_PREFIX) else NEW_DETAIL
        return NEW_PLAYER_DETAIL if word else ""

    def _use(self, index: int, meaning: str) -> None:
        layout = self.layout
        if meaning in (LEAVE_OUT, NOTES, NEW_SKILL):
            layout.unknown.append(self._unknown(index, meaning))
        if meaning == NEW_SKILL or meaning.startswith(SKILL_PREFIX):
            name = "" if meaning == NEW_SKILL else meaning.removeprefix(SKILL_PREFIX)
            self._use_for(Skill, name, layout.skills, index)
        elif meaning.startswith((NEW_ITEM, NEW_POOL)):
            key, _colon, name = meaning.partition(":")
            self._use_for(amounts.KINDS[key].model, name, layout.amounts.setdefault(key, {}), index)
        elif meaning in (NEW_DETAIL, NEW_PLAYER_DETAIL):
            self._claim(layout.fields, self._new_detail(index, meaning), index)
        elif meaning == "level":
            unpaired = [each for each in layout.indexes("skills") if each not in layout.levels]
            if not unpaired:
                raise ValidationError(_("There is no column of skills to its left that lacks a level."))
            layout.levels[unpaired[0]] = index
        elif meaning in headings.REPEATABLE and meaning in layout.fields:
            layout.more.setdefault(meaning, []).append(index)
        elif meaning not in (LEAVE_OUT, NOTES):
            self._claim(layout.fields, meaning, index)

    def _use_for(self, kind: type[CatalogueModel], name: str, found: dict[str, int], index: int) -> None:
        """With no name, the column's heading is added to the catalogue."""
        try:
            resolved = self.resolver.resolve(kind, lists.TypedName(name or self.typed[index].rstrip(":")))
        except LeftOutError:
            return
        self._claim(found, resolved, index)
        for addition in () if name else self.resolver.additions.values():
            addition.asked_for |= addition.kind is kind and addition.name == resolved

    def _new_detail(self, index: int, meaning: str) -> str:
        about_player = meaning == NEW_PLAYER_DETAIL
        campaign, details = self.resolver.campaign, self.layout.details
        name = self._label(index).removeprefix(columns.PLAYER_DETAIL_PREFIX * about_player)[:60].strip()
        if columns.is_heading(name, campaign.system) or NameIndex(map(str, details.values())).find(name):
            raise ValidationError(
                _("The campaign already has “%(name)s”. Choose it from the list.") % {"name": name}
            )
        if len(details) >= MAX_DETAILS:
            raise ValidationError(_("A campaign can have 50 details at most."))
        long = any("\n" in cell or len(cell) > LONG_DETAIL for cell in self.filled[index])
        about = Detail.About.PLAYER if about_player else Detail.About.CHARACTER
        detail = Detail(campaign=campaign, name=name, about=about, long=long)
        details[records.detail_key(detail)] = detail
        return records.detail_key(detail)

    def _claim(self, found: dict[str, int], meaning: str, index: int) -> None:
        if (first := found.setdefault(meaning, index)) != index:
            both = [f"{cells.column_letter(n + 1)} ({self.layout.headings[n]})" for n in (first, index)]
            message = _(
                "Columns %(first)s and %(second)s mean the same. Leave one out, or say what it means."
            )
            self.problems.add(message % {"first": both[0], "second": both[1]}, self.table.header.number)

    def _label(self, index: int) -> str:
        heading = self.layout.headings[index]
        repeated = fold_name(heading) in map(fold_name, self.layout.headings[:index])
        return f"{heading} ({cells.column_letter(index + 1)})" if repeated else heading

    def _unknown(self, index: int, meaning: str) -> UnknownColumn:
        label, filled = self._label(index), self.filled[index]
        holds_levels = bool(filled) and all(map(_is_level, set(filled)))
        return UnknownColumn(
            index,
            label,
            example=cells.shorten(filled[0]) if filled else "",
            holds_levels=holds_levels,
            nearest=self.resolver.name_index(Skill).nearest(label, cutoff=0.75) if holds_levels else None,
            as_notes=meaning == NOTES,
            as_skill=meaning == NEW_SKILL,
        )


def _is_level(text: str) -> bool:
    try:
        return cells.is_nothing(text) or values.level(text) >= 0
    except ValidationError:
        return False
