"""What importing a table would do. Making a plan writes nothing: it is the preview."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from characters.campaigns.systems import SystemSetUp
from characters.models import Campaign, Detail, Faction
from characters.spreadsheets.guessing import LEAVE_OUT, Question, Questions, Topic
from characters.spreadsheets.parsing.additions import Addition
from characters.spreadsheets.parsing.names import KnownNames
from characters.spreadsheets.planning.summary import Summary
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.roster import languages
from characters.spreadsheets.roster.columns import Column
from characters.spreadsheets.roster.records import Record

Progress = Callable[[int, int], None]
"""A callback that receives the number of rows read so far, and the total."""


@dataclass
class PlannedRow:
    """One row's character. For a new one, `before` is the campaign's defaults."""

    row: int
    pk: int | None
    before: Record
    after: Record
    system: SystemSetUp
    columns: Sequence[Column] = ()
    given: frozenset[str] = frozenset()
    """The keys of the cells that were read. Those of an export that weren't edited are not."""
    from_export: bool = False
    key: str = ""
    """The key of the question whether to leave the row out."""

    @property
    def name(self) -> str:
        return str(self.after["name"])

    @property
    def changed(self) -> frozenset[str]:
        return frozenset(key for key, value in self.after.items() if value != self.before[key])

    @cached_property
    def differences(self) -> list[tuple[str, str, str]]:
        """The heading of each cell that changes, and its text before and after."""
        changed = {each.key for each in self.columns if each.value(self.before) != each.value(self.after)}
        shown = changed if self.pk else changed - {"name"} | {"health", "upp"}
        with languages.override(languages.of_reader()):
            return [
                (each.label, self.text(each, self.before) if self.pk else "", self.text(each, self.after))
                for each in self.columns
                if each.key in shown
            ]

    def text(self, column: Column, record: Record) -> str:
        return str(column.cell(record, self.system))


@dataclass
class ImportPlan:
    campaign: Campaign
    existing: Mapping[int, Record]
    named: KnownNames
    """`named` and `existing` are the campaign's data at the time when the plan was made."""
    planned_rows: list[PlannedRow] = field(default_factory=list)
    problems: Remarks = field(default_factory=Remarks)
    """Any one of these stops the whole import."""
    notices: Remarks = field(default_factory=Remarks)
    additions: list[Addition] = field(default_factory=list)
    """Names that the campaign lacks. Each is also listed in `problems`, unless it will be added."""
    new_players: list[str] = field(default_factory=list)
    renamed_players: dict[int, str] = field(default_factory=dict)
    players_details: dict[int | str, dict[str, str]] = field(default_factory=dict)
    """Changed values by column key, for a player's id or a new player's name."""
    details: Mapping[str, Detail] = field(default_factory=dict)
    """By column key. The unsaved ones will be added."""
    questions: Questions = field(default_factory=Questions)
    differs_anyway: bool = False
    """The file differs from the campaign in a way that an import doesn't apply. A notice says how."""
    source: str = ""
    """A hash of the file."""
    sheet: str = ""
    next_sheet: str = ""
    language: str = languages.ENGLISH
    """The file's."""

    @property
    def new_details(self) -> list[Detail]:
        return [detail for detail in self.details.values() if detail.pk is None]

    @property
    def factions(self) -> list[str]:
        """The names of the campaign's existing factions."""
        return [name for kind, name, _merit in self.named if kind is Faction]

    @property
    def new_factions(self) -> list[str]:
        return sorted({planned.after["faction"] for planned in self.planned_rows} - {"", *self.factions})

    @property
    def asked(self) -> dict[str, list[Question]]:
        return {topic: [each for each in self.questions.asked if each.topic is topic] for topic in Topic}

    @property
    def lacks_tab(self) -> bool:
        return any(not question.answer for question in self.asked[Topic.TAB])

    @property
    def lacks_names(self) -> bool:
        return any(not question.answer for question in self.asked[Topic.NAME_COLUMN])

    @property
    def left_out(self) -> list[Question]:
        """About the filled columns that aren't read."""
        return [each for each in self.asked[Topic.COLUMN] if each.answer == LEAVE_OUT and each.note]

    @cached_property
    def question_groups(self) -> dict[str, list[Question]]:
        """The preview shows those "to_check", and folds away those "left_out" and "settled"."""
        groups: dict[str, list[Question]] = {"to_check": [], "left_out": [], "settled": []}
        left_out = {each.key for each in self.left_out if not each.withdrawn}
        failing = {problem.column for problem in self.problems.first_few()}
        for each in chain.from_iterable(self.asked.values()):
            is_doubtful = each.doubtful or (each.topic is Topic.COLUMN and each.label in failing)
            groups["left_out" if each.key in left_out else "to_check" if is_doubtful else "settled"].append(
                each
            )
        return groups

    def note_kept(self, message: str, row: int, column: str = "") -> None:
        self.differs_anyway = True
        self.notices.add(message, row, column)

    @cached_property
    def new(self) -> list[PlannedRow]:
        return [planned for planned in self.planned_rows if planned.pk is None]

    @cached_property
    def changed(self) -> list[PlannedRow]:
        return [planned for planned in self.planned_rows if planned.pk and planned.after != planned.before]

    @cached_property
    def same(self) -> list[PlannedRow]:
        return [planned for planned in self.planned_rows if planned.pk and planned.after == planned.before]

    @property
    def has_work(self) -> bool:
        return bool(self.new or self.changed or self.additions or self.new_details)

    @property
    def counts(self) -> Summary:
        return Summary(len(self.new), len(self.changed), len(self.same))

    @property
    def summary(self) -> str:
        return str(self.counts)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the plan's changes, used to check that the applied plan is the one that was previewed."""
        work = [
            self.campaign.pk,
            [(e.pk, e.name, [(k, e.before[k], e.after[k]) for k in sorted(e.changed)]) for e in self.changed],
            [planned.after for planned in self.new],
            [(addition.title, addition.values) for addition in self.additions],
            self.new_players,
            self.renamed_players,
            [(detail.name, detail.about) for detail in self.new_details],
        ]
        return hashlib.sha256(ascii(work).encode()).hexdigest()
