import pytest


@pytest.fixture
def crate(club):
    table = club.table
    parts = [
        {"needs": f"skill:{table.skills['Medicine'].pk}", "level": 2, "text": "A pulse"},
        {"needs": f"merit:{table.merits['Hunch'].pk}", "text": "A bad feeling"},
        {"needs": f"item:{table.items['Key'].pk}", "text": "It opens"},
    ]
    handout = club.write("Crate", parts=parts)
    club.post("switch-tag", handout.pk, on="")
    handout.refresh_from_db()
    return handout
