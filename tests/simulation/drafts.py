"""A GM out of range makes a draft from the sheets as last seen."""

import re
from copy import deepcopy
from urllib.parse import parse_qsl

from tests.simulation import pages
from tests.simulation.pages import Control, Request
from tests.simulation.people import Press, set_values


def make(browser):
    """None if the page keeps no sheets."""
    network, chance, contact = browser.network, browser.network.chance, browser.page.part("contact")
    if contact is None or not contact.get("data-panel"):
        return None
    asking = Request("GET", contact.get("hx-get"), [("kept", "0")], headers={"HX-Request": "true"})
    asking.words = "keeps the sheets from"
    fresh = network.send(browser, asking).document
    kept = (
        {each.get("data-kept"): each for each in fresh.xpath("//*[@data-kept]")} if fresh is not None else {}
    )
    buttons = [button for each in kept.values() for button in each.xpath("*[@data-who]//*[@data-draft]")]
    if not buttons:
        return None

    button = chance.choice(buttons)
    action, _mark, query = button.get("data-draft").partition("?")
    values = parse_qsl(query)
    for need in button.get("data-needs", "").split():
        if kept[need].find("form") is None:
            values.append((need, chance.choice(fresh.xpath("//*[@data-kept]/*/@data-who"))))
        else:
            values += _filled_in(browser, deepcopy(kept[need].find("form")))
    url = re.sub(r"(fights/\d+/)?panel/$", f"drafts/{action}/", contact.get("data-panel"))
    headers = {"HX-Request": "true", "X-CSRFToken": contact.get("data-csrf")}
    request = Request("POST", url, values, headers=headers, words=f"sends the draft “{pages.words(button)}”")
    seen, made = fresh.get_element_by_id("since").value, f"{network.now.timestamp() * 1000:.0f}"
    set_values(request, [("seen", seen), ("made", made), ("key", network.new_key())])
    return Press(Control(button, "drafts", "POST", url), request, browser.page)


def _filled_in(browser, form):
    browser.person.typist.fill_in(form)
    named = form.xpath(".//button[@name]")
    pressed = [browser.network.chance.choice(named)] if named else []
    return pages.values_of(pages.fields_of(form)) + [
        (each.get("name"), each.get("value")) for each in pressed
    ]
