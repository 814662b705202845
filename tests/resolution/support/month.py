"""A club between sessions, for the tests of games, downtime and plots."""

from datetime import timedelta

import lxml.html
from django.utils import timezone

from tests.resolution.support.club import Club
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import MemberFactory


def form_on(response, selector):
    """What that form would send, if nothing in it were touched."""
    [form] = lxml.html.fromstring(response.text).cssselect(selector)
    # A browser drops the line break that follows a textarea's tag.
    return {name: value.removeprefix("\n") for name, value in form.form_values()}


def text_of(response, selector):
    found = lxml.html.fromstring(response.text).cssselect(selector)
    return [" ".join(each.text_content().split()) for each in found]


def in_days(days):
    return (timezone.localdate() + timedelta(days=days)).isoformat()


class Month(Club):
    def __init__(self, *args):
        super().__init__(*args)
        self.end()

    def crew(self, role):
        return signed_in(MemberFactory(campaign=self.campaign, role=role).user)

    def player(self, name):
        return self.campaign.players.get(characters=self.rows[name])

    def announce(self, day=None, **fields):
        self.post("new-game", **{"day": day or in_days(9), "time": "19:00", **fields})
        return self.campaign.games.latest("pk")

    def say(self, name, answer, game):
        data = {"answer": answer, "day": game.day}
        return words(self.phones[name].post(self.url("phone-attendance", game.pk), data, follow=True))

    def open_downtime(self, *questions, deadline=None, title="Downtime"):
        asked = {f"question_{n}": text for n, text in enumerate(questions, 1)}
        self.post("new-period", title=title, deadline=deadline or f"{in_days(5)}T23:59", **asked)
        self.period = self.campaign.downtime_periods.latest("pk")
        return self.period

    def at(self, route, name):
        """The address of one character's downtime, in the period that was opened last."""
        return self.url(route, self.period.pk, self.rows[name].pk)

    def downtime(self, name):
        return self.period.downtimes.get(character=self.rows[name])

    def writing_page(self, name):
        return form_on(self.phones[name].get(self.at("phone-downtime", name)), "#writing")

    def type(self, name, *texts, on=None, **fields):
        """As the player's page saves while they type. `on` is a page that they opened earlier."""
        typed = {
            f"text_{each.pk}": text for each, text in zip(self.period.questions.all(), texts, strict=False)
        }
        data = (on or self.writing_page(name)) | typed | fields
        return self.phones[name].post(self.at("phone-downtime", name), data, headers={"HX-Request": "true"})

    def answer_page(self, name, client=None):
        return form_on((client or self.client).get(self.at("downtime", name)), "#answer")

    def answer(self, name, finish="next", *, on=None, client=None, **fields):
        data = (on or self.answer_page(name, client)) | fields | {"finish": finish}
        return (client or self.client).post(self.at("downtime", name), data, follow=True)

    def release_button(self):
        page = self.page("downtime-queue")
        [button] = lxml.html.fromstring(page.text).cssselect("[name=answers]")
        return form_on(page, "#answered form") | {"answers": button.get("value")}

    def release_all(self, button=None):
        return words(
            self.client.post(self.url("release-downtimes"), button or self.release_button(), follow=True)
        )

    def all_that_is_shown(self, name):
        """On the pages of a player that tell of downtimes or XP."""
        addresses = [
            *map(self.url, ("phone", "phone-sheet", "phone-downtimes")),
            self.url("phone-xp", self.rows[name].pk),
            *(self.at("phone-downtime", each) for each in self.phones),
        ]
        return " ".join(words(self.phones[name].get(address)) for address in addresses)

    def add_plot(self, title, **parts):
        self.post("new-plot", **form_on(self.page("new-plot"), "#plot") | {"title": title})
        plot = self.campaign.plots.get(title=title)
        for name, line in parts.items():
            self.post("add-to-plot", plot.pk, character=self.rows[name].pk, line=line)
        return plot
