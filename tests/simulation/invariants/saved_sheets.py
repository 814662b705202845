"""A saved sheet gets passed on. It holds only what its own player may know, and no link or code at all."""

from tests.simulation import pages
from tests.simulation.filling import AS_MARKUP
from tests.simulation.invariants.broken import BrokenInvariantError


def check(request, reply, secrets, records):
    if request.route == "phone-save" and reply.is_download:
        secrets.check_no_links("A saved sheet", reply.text)
    for name, text in reply.files.items() if request.route == "export-sheets" else ():
        document = pages.parse(text)
        if document.xpath(f"//*[@{AS_MARKUP}]"):
            raise BrokenInvariantError(f"A user’s text became markup in {name}.")
        secrets.check_no_links(name, text)
        secrets.check_for_one_of(name, _players_of(document, records), text)


def _players_of(document, records):
    """More than one only if characters share a name."""
    names = {pages.words(heading) for heading in document.cssselect(".character h1")}
    named = (row for row in records.rows("character") if " ".join(row["name"].split()) in names)
    return {row["player_id"] for row in named if row["player_id"]}
