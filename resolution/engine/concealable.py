from dataclasses import replace
from typing import TYPE_CHECKING, Self


class Concealable:
    """Something that stays open between entries, such as a treatment, and that can be secret.

    A phone and the wall never show a secret one. `secrecy.py` decides which are.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def secret(self) -> bool: ...

    def concealed(self) -> Self:
        """A copy as a secret entry leaves it."""
        return replace(self, secret=True)  # type: ignore[type-var]
