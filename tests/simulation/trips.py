"""The campaign goes to the hall through the real pages, and comes back."""

import random
from typing import NamedTuple

from django.urls import reverse

from babylon.backups import create
from babylon.installation import environment
from tests.simulation import chores, computers, pages
from tests.simulation.computers import HOME, LAPTOP, Computers
from tests.simulation.invariants import survival, trips
from tests.simulation.invariants.broken import BrokenInvariantError
from tests.simulation.pages import Request
from tests.simulation.records import Change

QUARTERS = 4


class Plan(NamedTuple):
    """It leaves before one quarter of a night, and is back before another. The first starts the session."""

    leaves: int | None = None
    returns: int | None = None
    """None if it is taken back as it left. `QUARTERS` is after the session has ended."""


def _plans(chance):
    """For a club's three nights."""
    leaves = chance.randrange(QUARTERS)
    by_file = Plan(leaves, chance.choice([leaves + 1, QUARTERS]))
    another = chance.choice([Plan(), Plan(), Plan(0, QUARTERS)])
    return chance.sample([by_file, Plan(chance.choice([0, 2])), another], 3)


class Trips:
    def __init__(self, network, club, turns, empty_database, seed):
        self.network, self.club, self.turns, self.chance = network, club, turns, network.chance
        self.computers, self.keeper, self.gm = Computers(network, empty_database), None, club.gms[0]
        # By the seed alone, so that a seed makes the same trips when a page changes.
        self.plans, self.laptop_has_own_campaign = _plans(random.Random(seed)), seed % 3 != 2
        self._backup = environment.data_folder().path / "before-the-trip.zip"

    def leave(self):
        """For the hall, or for home. Another GM's press is under way at that moment."""
        other = self.chance.choice(self.club.gms[1:])
        self.turns.resume(other)
        other.go(other.home)
        press, leaving = self.turns.finder.any_press(other), self._find(chores.LEAVE)

        def press_leave():
            create.write_backup(self._backup)
            self.chance.choice([self.turns.press, self.turns.press_twice])(self.gm, leaving)

        if press:
            self.turns.press(other, press, meanwhile=press_leave)
        # Only a request that writes is paused.
        if not self._is_read_only:
            press_leave()
        if not self._is_read_only:
            raise BrokenInvariantError("The campaign was handed over, but is not read-only.")

    def restore_backup_from_before(self):
        """That would unlock it, and home would then refuse the night's play."""
        self.network.tell("The backup from just before it left is restored.")
        before = self.network.records
        survival.restore_over(self.network, self._backup)
        trips.check_restore(Change(before, self.network.records))

    def take_back(self):
        self.chance.choice([self.turns.press, self.turns.press_twice])(self.gm, self._find(chores.TAKE_BACK))
        if self._is_read_only:
            raise BrokenInvariantError("The campaign was taken back, but is still read-only.")

    def open_on_laptop(self):
        file, sent = self._download(), trips.Contents.read(self.club.campaign)
        self.computers.use(LAPTOP)
        self.keeper = self.keeper or computers.set_up_laptop(self.club, self.laptop_has_own_campaign)
        self._open(self.club.browser_for(self.keeper), reverse("open-campaign"), file, sent)

    def bring_home(self):
        file, sent = self._download(), trips.Contents.read(self.club.campaign)
        self.computers.use(HOME)
        address = reverse("hand-over", args=[self.club.campaign.public_id])
        self._open(self.club.browser_for(self.club.user_here("Gwen")), address, file, sent)

    @property
    def _is_read_only(self):
        return self.network.records.is_read_only

    def _find(self, chore):
        self.club.sign_in(self.gm)
        self.network.tell(f"{self.gm.name} sets out to {chore}.")
        press = self.turns.finder.follow_trail(self.gm, chore)
        if chores.CHORES[chore].presses and not press:
            raise BrokenInvariantError(f"No page offers to {chore}.")
        return press

    def _download(self):
        self.gm.download = None
        self._find(chores.DOWNLOAD)
        if not self.gm.download:
            raise BrokenInvariantError("The campaign’s file could not be downloaded.")
        return self.gm.download

    def _open(self, browser, address, file, sent):
        """A press's checks don't fit one that replaces every row. The contents are compared instead."""
        network, others = self.network, trips.rows_of_others(self.club.campaign)
        page = network.send_unchecked(browser, Request("GET", address, words="goes to"))
        (button,) = (
            control
            for control in pages.controls(page.document, page.url)
            if control.kind[:2] in (("POST", "take-over"), ("POST", "open-campaign"))
        )
        request = pages.request_for(button, {})
        request.files = {"file": ("campaign.babylon", file)}
        if not (reply := network.send_unchecked(browser, request)).location:
            raise BrokenInvariantError(f"The campaign’s own file was refused: {reply.says}")
        shift = self.club.move_to(self.computers.current)
        network.tell(f"Its ids have moved by {shift}.")
        trips.check_arrival(sent, trips.Contents.read(self.club.campaign), shift)
        if trips.rows_of_others(self.club.campaign) != others:
            raise BrokenInvariantError("Opening the file changed another campaign.")
        network.follow(self.club.campaign, shift)
