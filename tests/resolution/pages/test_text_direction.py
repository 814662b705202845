"""A name must not reorder the words round it."""

import re

import pytest

from characters.campaigns.edits import after_edit
from characters.common import text
from characters.common.text import bidi_isolated
from tests.resolution.support.club import Club

RLO, LRO, RLI, FSI, PDI = "\u202e", "\u202d", "\u2067", "\u2068", "\u2069"


def outside_isolates(words):
    return re.sub(f"{FSI}[^\u2066-\u2069\n]*{PDI}", "", words)


@pytest.mark.parametrize("name", [f"a{RLO}b", f"a{LRO}b", f"a{RLI}b", f"a{PDI}{RLO}b", "שרה"], ids=ascii)
def test_no_name_gets_out_of_its_isolate(name):
    assert outside_isolates(f"<{bidi_isolated(name)}>") == "<>"


def test_a_typed_line_keeps_no_override_and_no_open_isolate():
    assert text.clean_line(f"a{RLO}b{PDI}c{LRO}{RLI}d") == "abcd"
    assert text.clean_line(f"{bidi_isolated('שרה')} dies.") == f"{FSI}שרה{PDI} dies."


def test_every_name_in_a_recap_or_an_export_is_isolated(db):
    club, name = Club(), f"שרה{RLO}x"
    ana = club.figure("Ana").id
    club.campaign.characters.filter(name="Ana").update(name=name)
    club.campaign.name = club.gm.username = name
    for row in (club.campaign, club.gm):
        row.save()
    after_edit(club.campaign, club.gm)
    club.tap("item", by=ana, item="Key")
    club.tap("death", target=ana, cause="Vented")
    club.undo()
    club.tap("death", target=ana, cause="Vented")
    exports = [
        club.page("recap", 2).context["text"],
        club.page("publish-recap", 2).context["form"]["text"].value(),
        club.page("export-log", 2, format="csv").content.decode(),
    ]
    for export in exports:
        assert "שרה" in export
        assert re.findall(f".*(?:שרה|{RLO}).*", outside_isolates(export)) == []
