"""What must hold of any page, at each size and in each theme."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.hall import DESK, PHONE

# 720 × 450 is the desk at 200% zoom.
LOOKS = [(DESK, "dark"), (DESK, "light"), (PHONE, "dark"), (PHONE, "light"), ((720, 450), "dark")]


def faults(page, looks=LOOKS):
    found = []
    for (width, height), theme in looks:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        where = f"{page.url} at {width} px, {theme}"
        for violation in Axe().run(page).response["violations"]:
            found.append(f"{where}: {violation['id']} {[node['target'] for node in violation['nodes']][:3]}")
        if page.evaluate(
            """[document.documentElement, ...document.querySelectorAll("#panel, .stage, .side")]
                .some(box => box.scrollWidth > box.clientWidth)"""
        ):
            found.append(f"{where}: runs off the side")
    if page.locator("img[src=x]").count():
        found.append(f"{page.url}: text became markup")
    return found
