"""The die pad: every face of the die, with the result that it would give."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from resolution.narration.words import VERDICTS
from resolution.rules import d10
from resolution.rules.d10 import Verdict


class Face(NamedTuple):
    number: int
    key: str
    verdict: Verdict | None = None
    word: StrOrPromise = ""


def labelled(faces: Mapping[int, Verdict], words: Mapping[Verdict, StrOrPromise] = VERDICTS) -> list[Face]:
    return [
        face._replace(verdict=faces[face.number], word=words[faces[face.number]])
        for face in unlabelled(faces)
    ]


def unlabelled(numbers: Collection[int] = d10.FACES) -> list[Face]:
    # The key for a d10's ten is 0, as on the die. Two or three dice never total 1, so a first key of 1 is not
    # ambiguous, and totals such as 11 are typed in full.
    digits = 10 if 1 in numbers else 100
    return [Face(number, str(number % digits)) for number in numbers]
