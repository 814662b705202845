"""The choices that an import makes. Each has a guess, which a GM's answer replaces."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256

from characters.common.text import fold_name
from characters.spreadsheets.roster import cells

LEAVE_OUT = "out"
MAX_REMEMBERED = 2000


class QuestionTopic(StrEnum):
    ALPHABET = auto()
    TAB = auto()
    HEADER = auto()
    COLUMN = auto()
    NAME = auto()
    ROW = auto()
    PLAYER = auto()
    CONFLICT = auto()
    CONFLICTS = auto()


def question_key(topic: QuestionTopic, subject: str = "") -> str:
    """A hash, so that a form can carry it, and so that a campaign remembers no text from a file."""
    return sha256(f"{topic} {fold_name(subject)}".encode()).hexdigest()[:12]


@dataclass
class ImportQuestion:
    topic: QuestionTopic
    key: str
    label: str
    choices: Mapping[str, str]
    """Labels, by answer. The answer "" means that there is none yet."""
    answer: str
    note: str = ""
    guessed: bool = False
    """The answer is a guess that a GM should check."""

    @property
    def options(self) -> list[tuple[str, str]]:
        """A template would take `choices.items` for the label of the answer "items"."""
        return list(self.choices.items())

    @property
    def chosen(self) -> str:
        return self.choices[self.answer]


@dataclass
class ImportQuestions:
    given: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    asked: list[ImportQuestion] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    """The keys of the given answers that were possible."""
    to_remember: dict[str, str] = field(default_factory=dict)
    """Answers to remember if the import is applied. "" forgets one."""

    def ask(
        self,
        topic: QuestionTopic,
        subject: str,
        label: str,
        choices: Mapping[str, str],
        default: str = "",
        note: str = "",
        *,
        guessed: bool = False,
        alias: str | None = None,
    ) -> ImportQuestion:
        """`subject` makes the question's key. The command line may call the subject `alias`."""
        question = ImportQuestion(topic, question_key(topic, subject), label, choices, default, note, guessed)
        if self.remembered.get(question.key) in question.choices:
            question.answer, question.guessed = self.remembered[question.key], False
        for each in (question_key(topic, name) for name in (alias, subject) if name is not None):
            if answer := _find_choice(self.given.get(each, ""), question.choices):
                question.guessed &= answer == question.answer
                question.answer = answer
                self.used.add(each)
        self.asked.append(question)
        return question

    def remember(self, question: ImportQuestion, *, unless: str) -> None:
        self.to_remember[question.key] = "" if question.answer == unless else question.answer

    def known(self, topic: QuestionTopic, subject: str) -> str:
        """The answer that a question would get, before it is asked."""
        wanted = question_key(topic, subject)
        return self.given.get(wanted) or self.remembered.get(wanted, "")

    def on_topic(self, topic: QuestionTopic) -> list[ImportQuestion]:
        return [question for question in self.asked if question.topic is topic]

    def memory(self, earlier: Mapping[str, str]) -> dict[str, str]:
        kept = [each for each in earlier.items() if each[0] not in self.to_remember]
        return dict([*kept, *(each for each in self.to_remember.items() if each[1])][-MAX_REMEMBERED:])


def _find_choice(typed: str, choices: Mapping[str, str]) -> str:
    if not typed or typed in choices:
        return typed
    wanted = cells.loose_key(typed)
    by_answer = (answer for answer in choices if cells.loose_key(answer) == wanted)
    by_label = (answer for answer, label in choices.items() if cells.loose_key(label) == wanted)
    return next(by_answer, "") or next(by_label, "")
