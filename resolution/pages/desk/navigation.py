"""The bar and the tabs of one page, as its user's role may see them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from resolution.pages.desk import sections
from resolution.pages.desk.context import Desk
from resolution.pages.desk.sections import Place, Section

ADMIN_ROUTE = re.compile(r"admin:characters_([a-z]+)_[a-z]+")


class Link(NamedTuple):
    label: StrOrPromise
    address: str
    is_current: bool = False
    is_folded: bool = False


@dataclass
class Navigation:
    desk: Desk
    view_name: str = ""

    @cached_property
    def route(self) -> str:
        return ADMIN_ROUTE.sub(r"admin:\1", self.view_name)

    @property
    def first_links(self) -> list[Link]:
        """Home, or else the pages of play. A page that is open swaps them when a session starts or ends."""
        return [self._link(place) for place in self._first_places]

    @property
    def first_address(self) -> str:
        """A Medic has no page of play under rules with no medlab."""
        return self._address([*self._first_places, sections.RULES][0].route)

    @property
    def section_links(self) -> list[Link]:
        links = []
        for section in sections.SECTIONS:
            if tabs := [tab for tab in self._allowed(section.tabs) if tab not in self._first_places]:
                label = section.label if len(tabs) > 1 else tabs[0].label
                links.append(Link(label, self._address(tabs[0].route), section is self._current_section))
        # Crew have no Settings, but they may read the rules.
        return links if self.desk.role.sets_up else [*links, self._link(sections.RULES)]

    @cached_property
    def tabs(self) -> list[Link]:
        section = self._section
        is_in_play_log = self.desk.running and sections.LOG.holds(self.route)
        if not section or is_in_play_log or not any(tab.holds(self.route) for tab in section.tabs):
            return []
        tabs = self._allowed(section.tabs)
        return [self._link(tab) for tab in tabs] if len(tabs) > 1 else []

    @property
    def folded_tabs(self) -> list[Link]:
        return [tab for tab in self.tabs if tab.is_folded]

    @property
    def back(self) -> Link | None:
        section = self._section
        if section and self.route in section.other_pages.split() and self._allowed(section.tabs[:1]):
            return self._link(section.tabs[0])
        return None

    @property
    def is_setting_up(self) -> bool:
        return self._section in (sections.CHARACTERS, sections.SETTINGS) and self.desk.role.sets_up

    @property
    def searches_roster(self) -> bool:
        """Otherwise the search box finds any character or player, which only a GM may do."""
        return self.desk.running and self.desk.role.runs_play and not self.is_setting_up

    @cached_property
    def search_prompt(self) -> str:
        has_plots = self.desk.campaign.plots.exists()
        return _("Find a character, player or plot") if has_plots else _("Find a character or player")

    @cached_property
    def _first_places(self) -> list[Place]:
        desk = self.desk
        if desk.role.runs_play and not desk.running:
            return [sections.HOME]
        own = [sections.FIGHTS] * desk.campaign.has_fights + [sections.MEDLAB] * desk.campaign.has_treatment
        return self._allowed([*[sections.DESK] * desk.role.runs_play, *own, sections.LOG, sections.DOOR])

    @cached_property
    def _section(self) -> Section | None:
        return next((section for section in sections.SECTIONS if section.holds(self.route)), None)

    @property
    def _current_section(self) -> Section | None:
        return None if any(place.holds(self.route) for place in self._first_places) else self._section

    def _allowed(self, places: Iterable[Place]) -> list[Place]:
        role = self.desk.role
        return [p for p in places if (role.sets_up if p.route.startswith("admin:") else role.opens(p.route))]

    def _link(self, place: Place) -> Link:
        is_current = place.holds(self.route)
        # Crew at the door have few tabs, and need them all at hand.
        is_at_hand = is_current or (self.desk.running and not self.desk.role.runs_play)
        is_folded = place.is_for_the_night and not is_at_hand
        return Link(place.label, self._address(place.route), is_current, is_folded)

    def _address(self, route: str) -> str:
        campaign_id = self.desk.campaign.public_id
        if (model := route.removeprefix("admin:")) != route:
            return reverse(f"admin:characters_{model}_changelist", query={"campaign": campaign_id})
        return reverse(route, args=[campaign_id])
