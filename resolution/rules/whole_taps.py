"""Entries that stand only while another entry of the same tap does."""

from collections.abc import Collection, Sequence

from resolution.rules.commands import CloseRequest, StartScene
from resolution.rules.standing import Line, Standing

# Without one of these, the desk offers its tap again, which would double the tap's other entries.
LEADING = (StartScene, CloseRequest)


def left_behind(
    lines: Sequence[Line], before: Standing, after: Standing, refused: Collection[int]
) -> list[int]:
    """The entries that a correction would leave standing without the one that leads their tap."""
    leaders = {line.key: line for line in lines if line.key and isinstance(line.command, LEADING)}
    return [
        line.number
        for line in lines
        if (leader := leaders.get(line.key))
        and line is not leader
        and after.action(line)
        and (leader.number in refused or not after.action(leader))
        # Older versions struck a leader alone, and play may have gone on with the rest.
        and (before.action(leader) or not before.action(line))
    ]
