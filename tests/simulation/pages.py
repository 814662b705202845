"""What can be pressed on a page, and the request that a browser makes of each."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve
from lxml import etree, html

FIELDS = etree.XPath(".//input[@name] | .//select[@name] | .//textarea[@name]")
PRESSABLE = etree.XPath(
    "(//a[@href] | //button | //input[@type='submit'] | //img[@src])"
    "[not(@disabled or ancestor::*[@hidden or @inert or self::template])][not(@hidden) or @data-pick]"
    # Scripts send these: the search box and a downtime as they are typed in, and the roster's filter.
    " | //input[@id='find'][@hx-get] | //div[@hx-trigger='save' or @hx-trigger='wanted']"
)
EXPLANATIONS = etree.XPath(
    "//*[@role='alert' or @data-result or @data-question or (self::p and @role='status')"
    " or contains(@class, 'errorlist') or contains(@class, 'errornote') or @class='notice error']"
    "[not(contains(@class, 'when-unsaved'))]"
    "[not(ancestor-or-self::*[@hidden or self::template])][normalize-space()]"
)

_whole_address = lru_cache(maxsize=5000)(urljoin)


def parse(text):
    return html.document_fromstring(text if text.strip() else "<p></p>")


def words(element):
    return " ".join(element.text_content().split())


def closest(element, attribute):
    return next((e for e in (element, *element.iterancestors()) if e.get(attribute) is not None), None)


def inherited(element, attribute):
    holder = closest(element, attribute)
    return None if holder is None else holder.get(attribute)


@lru_cache(maxsize=5000)
def route_of(path):
    """Its name, with the action for a route that takes any."""
    try:
        match = resolve(path)
    except Resolver404:
        return ""
    action = match.kwargs.get("action") or (match.view_name == "api:action" and match.kwargs["name"])
    return f"{match.view_name} {action}" if action else match.view_name


@dataclass
class Request:
    method: str
    url: str
    values: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    json: dict | None = None
    words: str = ""
    """What was pressed, for the account of the night."""
    caption: str = ""
    """Whom or what the page said that it was about."""
    typed: set = field(default_factory=set)
    """The names of the fields that the user changed, and of the button."""
    chore: str = ""
    """The one that this request finishes."""

    @property
    def route(self):
        return route_of(urlsplit(self.url).path)

    @property
    def ids(self):
        return resolve(urlsplit(self.url).path).kwargs

    @property
    def key(self):
        return dict(self.values).get("key")


@dataclass(frozen=True)
class Control:
    element: html.HtmlElement
    sent_by: str
    """The `browser`, `htmx`, the `outbox` or the `drafts`."""
    method: str
    url: str
    form: html.FormElement | None = None

    @cached_property
    def kind(self):
        """The same for all controls that do one thing to different characters."""
        return self.method, route_of(urlsplit(self.url).path), self.element.get("name", "")

    @cached_property
    def is_in_panel(self):
        return closest(self.element, "data-open") is not None


def controls(document, address):
    found = (_control(element, document, address) for element in PRESSABLE(document))
    return [control for control in found if control and control.kind[1]]


def _control(element, document, address):
    def control(sent_by, method, url, form=None):
        return Control(element, sent_by, method, _whole_address(address, url), form)

    get = element.get
    if element.tag in ("a", "img"):
        url = get("href") or get("src")
        return None if url.startswith(("#", "data:", "mailto:")) else control("browser", "GET", url)
    form = (
        document.get_element_by_id(get("form"), None)
        if get("form")
        else next(element.iterancestors("form"), None)
    )
    if get("data-tap"):
        return control("outbox", "POST", get("data-tap"))
    if get("hx-get"):
        return control("htmx", "GET", get("hx-get"), form if element.tag == "input" else None)
    if get("hx-post"):
        return control("htmx", "POST", get("hx-post"), form)
    if "tile" in element.classes:
        panel = document.get_element_by_id("contact").get("data-panel")
        return control("htmx", "GET", f"{panel}?who={get('data-who')}") if panel else None
    if form is None or get("type") == "button":
        return None
    action = get("formaction") or form.get("action", "")
    if form.get("data-tap") is not None:
        rehearses = get("data-rehearse") is not None
        return control("htmx", "GET", action, form) if rehearses else control("outbox", "POST", action, form)
    for method in ("get", "post"):
        if url := form.get(f"hx-{method}"):
            return control("htmx", method.upper(), url, form)
    return control("browser", (get("formmethod") or form.get("method", "get")).upper(), action, form)


def fields_of(form):
    outside = form.xpath("//*[@form = $id][@name][not(self::button)]", id=form.get("id", ""))
    return [
        each
        for each in (*FIELDS(form), *outside)
        if each.get("disabled") is None
        and each.get("type") != "submit"
        and next(each.iterancestors("template"), None) is None
    ]


def values_of(fields):
    values = []
    for each in fields:
        if each.tag == "select":
            options = each.findall(".//option")
            chosen = [option for option in options if option.get("selected") is not None]
            chosen = chosen or ([] if each.multiple else options[:1])
            values += [(each.name, option.get("value", option.text)) for option in chosen]
        elif each.tag == "textarea":
            values.append((each.name, (each.text or "").removeprefix("\n")))
        elif each.type in ("checkbox", "radio"):
            values += [(each.name, each.get("value", "on"))] if each.checked else []
        elif each.type != "file":
            values.append((each.name, each.get("value", "")))
    return values


def request_for(control, files):
    element, document = control.element, control.element.getroottree().getroot()
    fields = fields_of(control.form) if control.form is not None else []
    if control.sent_by == "htmx":
        fields += [each for each in _included(element, document) if each not in fields]
    url, _mark, query = control.url.partition("?")
    in_query = parse_qsl(query, keep_blank_values=True)
    values = values_of(fields) + (
        [(element.get("name"), element.get("value", ""))] if element.get("name") else []
    )
    if control.method == "POST" and control.sent_by != "outbox":
        url = control.url
    elif control.form is None or control.sent_by != "browser":
        values = in_query + values
    return Request(
        control.method,
        url,
        values,
        files={each.name: files[each.get("data-file")] for each in fields if each.get("data-file") in files},
        headers={} if control.sent_by == "browser" else {"HX-Request": "true"},
        words=words(element)[:50] or element.get("value", ""),
        caption=inherited(element, "data-caption") or "",
        typed={each.name for each in fields if each.get("data-changed")} | {element.get("name")},
    )


def _included(element, document):
    for selector in filter(None, (inherited(element, "hx-include") or "").split(", ")):
        holders = (
            element.xpath("ancestor::form") if selector == "closest form" else document.cssselect(selector)
        )
        for holder in holders:
            yield from [holder] if holder.get("name") else fields_of(holder)


def swap(document, source, reply):
    """As htmx would, for a request that `source` made."""
    selector = (
        inherited(source, "hx-target") if source.get("hx-disinherit") is None else source.get("hx-target")
    )
    maker = closest(source, "hx-post") if source.get("hx-get") is None else source
    targets = document.cssselect(selector) if selector and selector != "this" else [maker]
    if targets and targets[0] is not None and targets[0].getparent() is not None:
        style = "innerHTML" if maker is None else maker.get("hx-swap", "innerHTML")
        if style == "innerHTML":
            fill(targets[0], reply)
        elif (fresh := reply.get_element_by_id(targets[0].get("id", ""), None)) is not None:
            targets[0].getparent().replace(targets[0], fresh)


def fill(element, reply):
    element[:] = list(reply.body)


def renew_live_parts(document, reply):
    for part in reply.xpath("//*[@data-live][not(ancestor::*[@data-live])]"):
        if (shown := document.get_element_by_id(part.get("id"), None)) is not None:
            shown.getparent().replace(shown, part)
