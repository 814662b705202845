"""What importing a table would do. Making a plan writes nothing: it is the preview."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.campaigns.systems import SystemSetUp
from characters.catalogue import samples
from characters.models import Campaign, Detail, Faction
from characters.spreadsheets.parsing.layout import UnknownColumn
from characters.spreadsheets.parsing.names import Addition, KnownName
from characters.spreadsheets.planning import additions
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.questions import LEAVE_OUT, ImportQuestion, ImportQuestions, QuestionTopic
from characters.spreadsheets.roster import columns
from characters.spreadsheets.roster.records import Record

Progress = Callable[[int, int], None]
"""A callback that receives the number of rows read so far, and the total."""


class CellDifference(NamedTuple):
    heading: str
    before: str
    after: str


@dataclass
class PlannedRow:
    """One row's character. For a new one, `before` is the campaign's defaults."""

    row: int
    pk: int | None
    before: Record
    after: Record
    system: SystemSetUp
    details: Sequence[columns.Column] = ()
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

    @property
    def changes_details(self) -> bool:
        return any(self.before[column.key] != self.after[column.key] for column in self.details)

    @cached_property
    def differences(self) -> list[CellDifference]:
        shown = self.changed if self.pk else self.changed - {"name"} | {"health", "upp"}
        return [
            CellDifference(
                column.heading,
                str(column.cell(self.before, self.system)) if self.pk else "",
                str(column.cell(self.after, self.system)),
            )
            for column in (*columns.exported(self.system), *self.details)
            if column.key in shown
        ]


@dataclass
class ImportPlan:
    campaign: Campaign
    existing: Mapping[int, Record]
    named: list[KnownName]
    """`named` and `existing` are the campaign's data at the time when the plan was made."""
    planned_rows: list[PlannedRow] = field(default_factory=list)
    problems: Remarks = field(default_factory=Remarks)
    """Any one of these stops the whole import."""
    notices: Remarks = field(default_factory=Remarks)
    unknown_columns: list[UnknownColumn] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    """Names that the campaign lacks. Each is also listed in `problems`, unless it will be added."""
    new_players: list[str] = field(default_factory=list)
    renamed_players: dict[int, str] = field(default_factory=dict)
    players_details: dict[int | str, dict[str, str]] = field(default_factory=dict)
    """Changed values by column key, for a player's id or a new player's name."""
    details: Mapping[str, Detail] = field(default_factory=dict)
    """By column key. The unsaved ones will be added."""
    questions: ImportQuestions = field(default_factory=ImportQuestions)
    unknown_names: list[tuple[Addition, ImportQuestion]] = field(default_factory=list)
    differs_anyway: bool = False
    """The file differs from the campaign in a way that an import doesn't apply. A notice says how."""
    next_sheet: str = ""

    @property
    def new_details(self) -> list[Detail]:
        """Without the samples that a new campaign starts with."""
        had = {detail.name for detail in samples.details(self.campaign)} if self.campaign.pk is None else ()
        return [detail for detail in self.details.values() if detail.pk is None and detail.name not in had]

    @property
    def factions(self) -> list[str]:
        """The names of the campaign's existing factions."""
        return [each.name for each in self.named if each.kind is Faction]

    @property
    def new_factions(self) -> list[str]:
        return sorted({planned.after["faction"] for planned in self.planned_rows} - {"", *self.factions})

    @cached_property
    def asked(self) -> dict[str, list[ImportQuestion]]:
        return {topic.value: self.questions.on_topic(topic) for topic in QuestionTopic}

    @property
    def described_names(self) -> list[tuple[Addition, ImportQuestion, str]]:
        return [(each, asked, additions.describe(each, self.campaign)) for each, asked in self.unknown_names]

    @property
    def has_doubtful_columns(self) -> bool:
        return bool(self.problems) or any(q.guessed or q.answer == LEAVE_OUT for q in self.asked["column"])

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
    def missing(self) -> list[Addition]:
        return [addition for addition in self.additions if not addition.asked_for]

    @property
    def has_work(self) -> bool:
        return bool(self.new or self.changed or self.additions or self.new_details)

    @property
    def described_additions(self) -> list[tuple[Addition, str]]:
        return [(addition, additions.describe(addition, self.campaign)) for addition in self.additions]

    @property
    def summary(self) -> str:
        counts = {"new": len(self.new), "changed": len(self.changed), "same": len(self.same)}
        return _("%(new)d new, %(changed)d changed, %(same)d the same") % counts

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the plan's changes, used to check that the applied plan is the one that was previewed."""
        work = [
            self.campaign.pk,
            [(e.pk, e.name, [(k, e.before[k], e.after[k]) for k in sorted(e.changed)]) for e in self.changed],
            [planned.after for planned in self.new],
            [(addition.kind.__name__, addition.title) for addition in self.additions],
            self.new_players,
            self.renamed_players,
            [(detail.name, detail.about) for detail in self.new_details],
        ]
        return hashlib.sha256(ascii(work).encode()).hexdigest()
