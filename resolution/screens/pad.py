"""The die pad: every face, each with what it would mean."""

from collections.abc import Mapping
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
    # On a d10 the ten is marked 0. Two or three dice never total 1, so their keys can be typed in full.
    digits = 10 if 1 in faces else 100
    return [Face(number, str(number % digits), verdict, words[verdict]) for number, verdict in faces.items()]


def unlabelled() -> list[Face]:
    return [Face(number, str(number % 10)) for number in d10.FACES]
