from typing import NamedTuple


class BrokenInvariantError(Exception):
    pass


class Fault(NamedTuple):
    night: int
    step: int
    words: str
