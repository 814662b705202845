"""Who is there, and the browser that each one holds."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, urlencode, urljoin

from lxml import html

from tests.simulation import pages
from tests.simulation.filling import Typist
from tests.simulation.pages import Request

SHORT_CODE = re.compile(r"\b[A-Z3479]{4}-[A-Z3479]{4}\b")
KEPT_FOR_BACK = 4
OF_ONE_SITE = ("client", "page", "history", "last_tap", "delayed")


@dataclass
class Person:
    name: str
    typist: Typist
    user: int | None = None
    player: int | None = None
    prop: int | None = None
    is_wall: bool = False
    links: list = field(default_factory=list)
    """Players' and walls' links that they have been shown."""
    marks_read: set = field(default_factory=set)


@dataclass
class Page:
    address: str
    document: html.HtmlElement
    panel_address: str = ""

    def part(self, name):
        return self.document.get_element_by_id(name, None)


@dataclass
class Press:
    """A request, with the control that made it."""

    control: pages.Control
    request: Request
    page: Page


class Browser:
    """It does what our scripts do with a press and its reply. It can only use what its pages offer."""

    def __init__(self, person, device, home, network):
        self.person, self.home, self.network = person, home, network
        self.name = f"{person.name}’s {device}"
        self.headers, self.download, self._other_sites = {}, None, {}
        self.language = network.any_language()
        self._start_afresh()

    def _start_afresh(self):
        self.client = self.network.new_client()
        self.page, self.history, self.last_tap = None, [], ""
        self.delayed = None
        """What this user has begun and not yet finished."""

    def change_site(self, old, new):
        """Each computer has its own address, so its cookies and open pages wait until they come back."""
        self._other_sites[old] = {name: getattr(self, name) for name in OF_ONE_SITE}
        self._start_afresh()
        vars(self).update(self._other_sites.get(new, {}))

    def addresses_to_compare(self):
        return list(
            dict.fromkeys([self.network.address(self.home), *(page.address for page in self.history[-1:])])
        )

    def go(self, address):
        self.arrive(self.network.send(self, Request("GET", address, words="goes to")))

    def back(self):
        """To the page just as it was left, as the back-forward cache keeps it."""
        self.page = self.history.pop()
        self.network.tell(f"{self.name} goes Back to {self.page.address}")

    def arrive(self, reply):
        while reply.location:
            reply = self.network.send(self, Request("GET", reply.location, words="is sent on to"))
        if reply.is_download:
            self.download = reply.body
            if "csv" in reply.content_type and re.search("Name|Nom", reply.text[:100]):
                self.person.typist.keep_download(reply.text)
        elif reply.document is not None:
            self.history = [*self.history, self.page][-KEPT_FOR_BACK:] if self.page else []
            self.page = Page(reply.url, reply.document)
            self._read(reply)
        return reply

    def _read(self, reply):
        self.person.typist.codes += SHORT_CODE.findall(reply.text)
        self.person.links += re.findall(r"/(?:p|wall)/[\w-]{16,}/", reply.text)

    def follow_play(self):
        """What the page does when its stream says that something has changed."""
        contact = self.page.part("contact")
        if contact is None or not contact.get("hx-get"):
            return
        control = pages.Control(contact, "htmx", "GET", self.network.address(contact.get("hx-get")))
        reply = self.network.send(self, replace(pages.request_for(control, {}), words="follows play at"))
        fresh = None if reply.document is None else reply.document.get_element_by_id("contact", None)
        if fresh is None or fresh.get("data-session") != contact.get("data-session"):
            self.go(self.page.address)
        else:
            pages.renew_live_parts(self.page.document, reply.document)
            if self.page.part("news") is not None:
                # As the server asks in one phone's name, for the streams of all.
                news = urljoin(self.network.address(contact.get("data-stream")), "../news/")
                self.network.send(self, Request("GET", news, words="is sent the news from"), seed=0)
            for part in self.page.document.xpath("//*[@hx-get][contains(@hx-trigger, 'follow')]")[:1]:
                self._ask_again(part, None, "follows play in")

    def controls(self):
        return pages.controls(self.page.document, self.page.address)

    def prepare(self, control, wanted=()):
        """Fill in its form, and make the request. None if the button went while the user was typing."""
        if control.form is not None:
            self._pick_from_roster(control)
            has_typed = self.person.typist.fill_in(control.form, wanted)
            if has_typed and not (control := self._after_typing(control)):
                return None
        request = pages.request_for(control, self.person.typist.files)
        if control.sent_by == "outbox":
            self._make_a_tap(control.element, request)
        return Press(control, request, self.page)

    def _pick_from_roster(self, control):
        tiles = self.page.document.xpath("//button[contains(@class, 'tile')]/@data-who")
        chance, name = self.network.chance, control.form.get("data-picks-many")
        if tiles and control.element.get("data-pick") is not None:
            control.element.set("value", chance.choice(tiles))
        if name and (picked := self.page.part("picked")) is not None:
            for who in chance.sample(tiles, min(len(tiles), chance.randint(1, 4))):
                if not picked.xpath(".//input[@value = $who]", who=who):
                    picked.append(html.Element("input", type="checkbox", name=name, value=who, checked=""))

    def _after_typing(self, control):
        """Part of a form may be drawn again as it changes, and the button with it."""
        for part in control.form.xpath(".//*[contains(@hx-trigger, ' from:')]"):
            self._ask_again(part, control.form, "types, which asks")
        typed_in = f"input once from:#{control.form.get('id')}"
        for form in control.form.xpath("//form[contains(@hx-trigger, $event)]", event=typed_in):
            self._ask_again(form, form, "begins to type, which sends")
        if control.form in control.element.iterancestors() or control.element.get("form"):
            return control
        buttons = [each for each in self.controls() if each.form is control.form]
        return self.network.chance.choice(buttons) if buttons else None

    def _ask_again(self, part, form, words):
        method = "GET" if part.get("hx-get") else "POST"
        asking = pages.Control(
            part, "htmx", method, self.network.address(part.get(f"hx-{method.lower()}")), form
        )
        reply = self.network.send(self, replace(pages.request_for(asking, {}), words=words))
        if reply.is_swapped:
            pages.swap(self.page.document, part, reply.document)

    def _make_a_tap(self, element, request):
        since, panel = self.page.part("since"), self.page.part("panel")
        added = {"seen": pages.inherited(element, "data-revision") or ("" if since is None else since.value)}
        if element.get("data-undo") is not None:
            added["last_tap"], self.last_tap = self.last_tap, ""
        is_beside_a_form = element.get("data-tap") and panel in element.iterancestors()
        if (
            is_beside_a_form
            and panel.xpath(".//*[@name='secret'][@checked]")
            and "/entries/" not in request.url
        ):
            added["secret"] = "on"
        set_values(request, {**added, "key": self.network.new_key()}.items())
        request.headers["X-CSRFToken"] = self.page.part("contact").get("data-csrf")

    def show(self, press, reply):
        """Returns the reply that the user reads, and their answer if it asks a question."""
        control, page = press.control, press.page
        if control.sent_by == "browser" or reply.location:
            return self.arrive(reply), None
        if not reply.is_swapped:
            return reply, None
        if (question := reply.document.find(".//*[@data-question]")) is not None:
            return reply, self._answer(press, question)
        if control.sent_by == "drafts":
            return reply, None
        if control.sent_by == "outbox" and reply.status == 200 and control.element.get("data-undo") is None:
            self.last_tap = press.request.key
        opens_panel = "tile" in control.element.classes or control.element.get("data-rehearse") is not None
        if control.sent_by == "outbox" or opens_panel:
            pages.fill(page.part("panel"), reply.document)
        else:
            pages.swap(page.document, control.element, reply.document)
        if press.request.method == "GET":
            page.panel_address = reply.url
        self._read(reply)
        return reply, None

    def _answer(self, press, question):
        button = self.network.chance.choice(question.findall(".//button"))
        if button.get("data-with") is None:
            return None
        request = replace(press.request, words=f"answers “{pages.words(button)}”")
        set_values(request, parse_qsl(button.get("data-with"), keep_blank_values=True))
        return replace(press, request=request)

    def open_again(self, address, panel_address):
        """A page that they have used before, as from the browser's history."""
        self.go(address)
        if panel_address and (panel := self.page.part("panel")) is not None:
            reply = self.network.send(
                self, Request("GET", panel_address, headers={"HX-Request": "true"}, words="opens")
            )
            if reply.is_swapped:
                pages.fill(panel, reply.document)
                self.page.panel_address = panel_address


def set_values(request, values):
    values = list(values)
    request.values = [pair for pair in request.values if pair[0] not in dict(values)] + values


def described(request):
    shown = [(name, value) for name, value in request.values if name != "csrfmiddlewaretoken"]
    if len(shown) > 12:
        shown = [(name, value) for name, value in shown if name in request.typed]
    return str(request.json) if request.json is not None else urlencode(shown, safe=" :/")
