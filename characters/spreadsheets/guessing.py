"""The importer's one rule: a guess is checked against the cells, is shown, and never makes a file fail.

Every choice is made by `Questions.ask`, which lists it for the preview, where a GM can change it.
`Questions.withdraw_failed` takes back each guess that led to a problem, and the file is then read without it.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256

from characters.common.text import fold_name
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.roster import cells

LEAVE_OUT = "out"
EVERY_ROW = 0
MAX_REMEMBERED = 2000


class Topic(StrEnum):
    """In the preview's order."""

    ALPHABET = auto()
    NAME_COLUMN = auto()
    CONFLICTS = auto()
    CONFLICT = auto()
    TAB = auto()
    HEADER = auto()
    NAME = auto()
    COLUMN = auto()
    PLAYER = auto()
    ROW = auto()


def question_key(topic: str, subject: str = "") -> str:
    """A hash, so that a form can carry it, and so that a campaign remembers no text from a file."""
    return sha256(f"{topic} {fold_name(subject)}".encode()).hexdigest()[:12]


@dataclass
class Question:
    topic: Topic
    key: str
    label: str
    choices: Mapping[str, str]
    """Labels, by answer. The answer "" means that there is none yet."""
    answer: str
    note: str = ""
    given: bool = False
    guessed: bool = False
    doubtful: bool = False
    """The preview shows it unfolded."""
    withdrawn: str = ""
    """The problem that an earlier guess led to."""
    places: set[tuple[int, str]] = field(default_factory=set)
    """The rows and columns whose reading depends on the answer."""

    @property
    def options(self) -> list[tuple[str, str, bool]]:
        """A form sends the present answer as "" unless the GM gave it, so that a guess stays a guess."""
        unsent = None if self.given else self.answer
        return [
            ("" if each == unsent else each, label, each == self.answer)
            for each, label in self.choices.items()
        ]

    @property
    def chosen(self) -> str:
        return self.choices[self.answer]


@dataclass
class Questions:
    given: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    previewed: bool = False
    """A GM will see the guesses before anything is saved, so they may add things to the campaign."""
    add_missing: bool = False
    asked: list[Question] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    """The keys of the given answers that were possible."""
    to_remember: dict[str, str] = field(default_factory=dict)
    """Stored if the import is applied. "" forgets."""
    withdrawn: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """Problems, by question's key and then by the guess that led to them."""

    def ask(
        self,
        topic: Topic,
        subject: str,
        label: str,
        choices: Mapping[str, str],
        default: str = "",
        guess: str = "",
        note: str = "",
        *,
        alias: str | None = None,
        remember: bool = False,
    ) -> Question:
        """The answer is the GM's, or else last time's, the guess or the default.

        `subject` makes the question's key. The command line may call the subject `alias`.
        """
        key = question_key(topic, subject)
        failed, last_time = self.withdrawn[key], self.remembered.get(key) if remember else None
        guesses = [each for each in (last_time, guess) if each and each in choices and each not in failed]
        question = Question(topic, key, label, choices, guesses[0] if guesses else default, note)
        for each in (question_key(topic, name) for name in (alias, subject) if name is not None):
            if answer := _find_choice(self.given.get(each, ""), choices):
                question.answer, question.given = answer, True
                self.used.add(each)
        if remember and question.given:
            self.to_remember[key] = question.answer
        question.guessed = not question.given and question.answer != default
        question.doubtful = bool(guesses or failed or not default)
        question.withdrawn = " ".join(failed.values())
        self.asked.append(question)
        return question

    def withdraw_failed(self, problems: Remarks) -> bool:
        """Returns whether any was withdrawn. A guess at one name goes before a guess at its column."""
        at = {(row, each.column): each for each in reversed([*problems]) for row in (EVERY_ROW, *each.rows)}
        failed = [each for each in self.asked if each.guessed and each.places & at.keys()]
        for question in [each for each in failed if each.topic is Topic.NAME] or failed:
            self.withdrawn[question.key][question.answer] = str(at[min(question.places & at.keys())])
        return bool(failed)

    def known(self, topic: Topic, subject: str) -> str:
        """The GM's answer to a question that has yet to be asked."""
        key = question_key(topic, subject)
        return self.given.get(key) or self.remembered.get(key, "")

    def memory(self) -> dict[str, str]:
        kept = [each for each in self.remembered.items() if each[0] not in self.to_remember]
        return dict([*kept, *(each for each in self.to_remember.items() if each[1])][-MAX_REMEMBERED:])


def _find_choice(typed: str, choices: Mapping[str, str]) -> str:
    if not typed or typed in choices:
        return typed
    spellings = [*((answer, answer) for answer in choices), *choices.items()]
    return next((answer for answer, text in spellings if cells.loose_key(text) == cells.loose_key(typed)), "")
