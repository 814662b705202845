"""What an erased player wrote in downtimes is in no row and on no page, even for a GM."""

from tests.simulation.filling import marks_in
from tests.simulation.invariants.broken import BrokenInvariantError


class ErasedWords:
    def __init__(self):
        self._erased, self._writers = set(), {}

    def note_writers(self, records):
        """Words stay their first writer's, even if a GM passes the downtime on."""
        writers = {
            mark: records.tables["downtime"][row["downtime_id"]]["player_id"]
            for row in records.rows("downtimetext")
            for mark in marks_in(row["text"])
        }
        self._writers = {mark: self._writers.get(mark, player) for mark, player in writers.items()}

    def renumber(self, shift):
        self._writers = {mark: player and player + shift for mark, player in self._writers.items()}

    def check(self, person, request, reply, marks_shown):
        # A page that was open before the erasure still holds them, and its user may send them again.
        self._erased -= marks_in(request.values)
        if change := reply.change:
            players = [key for table, key in change.deleted if table == "player"]
            if (request.method, request.route) == ("POST", "erase-player"):
                players.append(request.ids["player_id"])
            if players:
                self._erase(players, change.after)
            self.note_writers(change.after)
        if shown := marks_shown & self._erased:
            raise BrokenInvariantError(f"{person.name} was shown {sorted(shown)}, which has been erased.")

    def _erase(self, players, records):
        self._erased |= {mark for mark, writer in self._writers.items() if writer in players}
        for table, rows in records.tables.items():
            if kept := marks_in(rows) & self._erased:
                raise BrokenInvariantError(f"The player is erased, but a {table} still holds {sorted(kept)}.")
