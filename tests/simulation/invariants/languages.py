"""What a press stores is the same, whatever language its user reads."""

from tests.simulation.invariants.broken import BrokenInvariantError


def check_same(one, other):
    """Each is what one press would change, in a different language."""
    for table, rows in one.after.tables.items():
        for key in rows.keys() | other.after.tables[table].keys():
            if (row := rows.get(key)) != (other_row := other.after.tables[table].get(key)):
                raise BrokenInvariantError(
                    f"In one language that would store the {table} {row}, and in another {other_row}."
                )
