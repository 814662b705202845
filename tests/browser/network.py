"""Ways for the Wi-Fi to fail."""

import re

from playwright.sync_api import expect

from tests.browser.devices import HOST


class Range:
    """Chromium's offline mode leaves an open stream alone, so the page's stream is hidden from it too."""

    def __init__(self, page, loaded_by="kept="):
        self.context = page.context
        self.context.add_init_script("""
            const listen = EventSource.prototype.addEventListener;
            EventSource.prototype.addEventListener = function (type, hear) {
                listen.call(this, type, (event) => navigator.onLine && hear(event));
            };
        """)
        address = page.url
        page.goto("about:blank")
        with page.expect_response(re.compile(loaded_by)) as last:
            page.goto(address)
        if last.value.request.resource_type != "eventsource":
            last.value.finished()

    def leave(self, page):
        self.context.set_offline(True)
        expect(page.get_by_text("Out of contact since")).to_be_visible()

    def come_back(self):
        self.context.set_offline(False)


def deliver(route):
    """Playwright's own requests don't go through the browser's name mapping."""
    request = route.request
    headers = {**request.all_headers(), "host": request.url.split("/")[2]}
    assert route.fetch(url=request.url.replace(HOST, "127.0.0.1"), headers=headers).ok


def lose_the_request(route):
    route.abort()


def lose_the_reply(route):
    deliver(route)
    route.abort()
