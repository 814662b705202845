"""The gear panel, by its own buttons."""

import html
import re
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from resolution.engine.rulings import BabylonRulings
from tests.resolution.support.evening import words


def addresses(page, label):
    found = re.findall(rf'<button[^>]* (?:data-tap|hx-get)="([^"]+)"[^>]*>{label}</button>', page.text)
    return list(map(html.unescape, found))


def press(evening, address):
    url = urlsplit(address)
    response = evening.client.post(url.path, dict(parse_qsl(url.query), key=uuid4().hex))
    assert response.status_code == 200, words(response)


def test_defence_follows_armour_off_and_on(evening):
    for label, defence in (("Take off", 6), ("Wear", 7)):
        press(evening, *addresses(evening.open("gear", target="Bo"), label))
        assert evening.figure("Bo").sheet.defence_under(BabylonRulings()).value == defence


def test_everything_can_be_discarded(evening):
    for address in addresses(evening.open("gear", target="Bo"), "Discard"):
        press(evening, address)
    assert "They carry nothing." in words(evening.open("gear", target="Bo"))
    assert evening.figure("Bo").sheet.defence_under(BabylonRulings()).value == 6


def test_giving_starts_from_the_thing_itself(evening):
    pistol, vest = addresses(evening.open("gear", target="Bo"), "Give…")
    assert "Hand over · Pistol" in words(evening.client.get(pistol))
    assert "Hand over · Vest" in words(evening.client.get(vest))
    press(evening, f"{vest}&target={evening.figure('Ana').id}")
    assert [[piece.name for piece in evening.figure(name).sheet.armour] for name in ("Ana", "Bo")] == [
        ["Vest"],
        [],
    ]
