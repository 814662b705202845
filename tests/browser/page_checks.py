"""What must hold of any page, at each size and in each theme."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.devices import DESK, PHONE
from tests.browser.waiting import settle

# The desk at 200% zoom.
ZOOMED = (720, 450)
LOOKS = [(DESK, "dark"), (DESK, "light"), (PHONE, "dark"), (PHONE, "light"), (ZOOMED, "dark")]
# A theme changes only colours, so these are all that a second theme at the same size can break.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
VIOLATIONS = """async options => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.map(({ id, nodes }) => [id, nodes.slice(0, 3).map(node => node.target)]);
}"""
RUNS_OFF = """[document.documentElement, ...document.querySelectorAll("#panel, .stage, .side")]
    .some(box => box.scrollWidth > box.clientWidth)"""


def runs_off_when_zoomed(page):
    page.set_viewport_size({"width": ZOOMED[0], "height": ZOOMED[1]})
    return page.evaluate(RUNS_OFF)


def faults(page, looks=LOOKS):
    # What is busy is dimmed, and would fail on contrast.
    settle(page)
    return faults_without_waiting(page, looks)


def faults_without_waiting(page, looks=LOOKS):
    found, checked_in_full = [], set()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for (width, height), theme in looks:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        where = f"{page.url} at {width} px, {theme}"
        for rule, targets in page.evaluate(VIOLATIONS, COLOUR_RULES if width in checked_in_full else {}):
            found.append(f"{where}: {rule} {targets}")
        checked_in_full.add(width)
        if page.evaluate(RUNS_OFF):
            found.append(f"{where}: runs off the side")
    if page.locator("img[src=x]").count():
        found.append(f"{page.url}: text became markup")
    return found


def check_page(page, looks=LOOKS):
    size = page.viewport_size
    assert faults(page, looks) == []
    page.set_viewport_size(size)
