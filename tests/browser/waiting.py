"""Pressing something, and waiting for what it sent.

A page asks whether the server is there before it sends an ordinary form. So Playwright's `click` returns
with the old page still showing, and `wait_for_load_state` alone waits for nothing.

What is under way is marked on <html>. A live update would wipe a mark on the link or form, as it does
htmx's own class.
"""

from playwright.sync_api import expect

# The inner listener is added during the event, so that it comes after the page's own.
MARK_SENT_FORMS = """
addEventListener("submit", (event) => {
  const mark = () => document.documentElement.toggleAttribute("data-leaving", !event.defaultPrevented);
  addEventListener("submit", mark, { once: true });
}, true);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.documentElement.removeAttribute("data-leaving");
});
"""
MARK_HTMX_REQUESTS = """{
  const send = XMLHttpRequest.prototype.send;
  let waiting = 0;
  const count = (change) => document.documentElement.toggleAttribute("data-waiting", (waiting += change) > 0);
  XMLHttpRequest.prototype.send = function (body) {
    count(1);
    this.addEventListener("loadend", () => count(-1));
    send.call(this, body);
  };
}"""
# So that a test that doesn't wait for its form fails on a quick machine too.
DELAY_FORMS = """{
  const send = fetch, pause = () => new Promise((resolve) => setTimeout(resolve, 150));
  window.fetch = (url, options) =>
    options?.method === "HEAD" ? pause().then(() => send(url, options)) : send(url, options);
}"""
# Playwright waits for what is disabled, so nothing is clicked or filled in before the page's scripts listen.
DISABLE_UNTIL_LOADED = """{
  const observer = new MutationObserver(() => {
    document.documentElement?.setAttribute("aria-disabled", "true");
  });
  observer.observe(document, { childList: true });
  addEventListener("DOMContentLoaded", () => {
    observer.disconnect();
    document.documentElement.removeAttribute("aria-disabled");
  });
}"""
UNDER_WAY = "#outbox [data-state], [aria-busy], html[data-waiting], html[data-leaving]"


def prepare_for_waiting(context):
    for script in (MARK_SENT_FORMS, MARK_HTMX_REQUESTS, DELAY_FORMS, DISABLE_UNTIL_LOADED):
        context.add_init_script(script)


def settle(page):
    """Wait until every tap and form is answered, and any page that answers it has loaded."""
    expect(page.locator(UNDER_WAY)).to_have_count(0)
    page.wait_for_load_state()


def button(page, name, *, exact=True):
    """Press the first button of this name, and wait for its answer."""
    page.get_by_role("button", name=name, exact=exact).first.click()
    settle(page)


def only_button(page, name, *, exact=True):
    """As `button`, but it fails if there are two."""
    page.get_by_role("button", name=name, exact=exact).click()
    settle(page)


def link(page, name, *, exact=True):
    page.get_by_role("link", name=name, exact=exact).first.click()
    settle(page)
