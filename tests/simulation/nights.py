"""One club's games, and the days between them."""

import random
import traceback
from contextlib import contextmanager
from datetime import UTC, datetime

from django.core.cache import caches

from characters.campaigns.starting_points import STARTING_POINTS
from resolution.journal import journal
from tests.simulation import control
from tests.simulation.club import Club
from tests.simulation.invariants import survival
from tests.simulation.invariants.broken import BrokenInvariantError, Fault
from tests.simulation.network import SimulatedNetwork
from tests.simulation.props import Prop
from tests.simulation.turns import Turns

FIRST_DAY = datetime(2027, 1, 8, 12, tzinfo=UTC)
DAY_TURNS, NIGHT_TURNS = 30, 72
HOUR, DAY = 3600, 24 * 3600


class Season:
    def __init__(self, seed, empty_database, keep_going):
        self.rules = list(STARTING_POINTS)[seed % len(STARTING_POINTS)]
        self.chance, self.empty_database = random.Random(seed), empty_database
        self.network = SimulatedNetwork(self.chance, FIRST_DAY)
        self.night, self.faults, self.keep_going = 0, [], keep_going
        control.seed_randomness(seed)
        survival.install(empty_database)
        journal.clear_cache()
        for cache in caches.all():
            cache.clear()
        self.club = Club(self.network, self.rules)
        self.turns = Turns(self.network, self.club)

    def play(self, nights):
        self.network.open(self.club.campaign)
        try:
            while self.night < nights:
                self.night += 1
                self._day()
                self._night()
                self.network.wait((FIRST_DAY - self.network.now).total_seconds() + self.night * 28 * DAY)
        except BrokenInvariantError as broken:
            self._note(str(broken))
        except Exception:
            self._note(traceback.format_exc())
        finally:
            self.network.server.kill()

    def _note(self, words):
        self.faults.append(Fault(self.night, len(self.network.steps), words))

    @contextmanager
    def _going_on(self):
        try:
            yield
        except BrokenInvariantError as broken:
            if not self.keep_going:
                raise
            self._note(str(broken))

    def _day(self):
        self.network.tell(f"The day before night {self.night}.")
        self._let_everyone_in()
        self.club.send_gms_to("characters")
        self._turns(DAY_TURNS, longest_pause=HOUR / 4)

    def _night(self):
        self.network.wait(
            (self.network.now.replace(hour=19, minute=0) - self.network.now).total_seconds() % DAY
        )
        self.network.tell(f"Night {self.night}.")
        self._let_everyone_in()
        self.club.send_gms_to("desk")
        for _quarter in range(4):
            self._head_gm_presses("start-session", "reopen-session", unless_running=True)
            self._turns(NIGHT_TURNS // 4, longest_pause=240)
        if self.chance.random() < 0.5:
            self._check_survival()
            self._head_gm_presses("end-session")
        else:
            self._head_gm_presses("end-session")
            self._check_survival()

    def _let_everyone_in(self):
        control.seed_randomness(self.chance.random())
        self.club.let_everyone_in()
        self.network.read_records()
        self.club.scan_cards()

    def _turns(self, how_many, longest_pause):
        club = self.club
        weights = {**dict.fromkeys(club.devices, 2), **dict.fromkeys(club.gms, 14), club.wall: 1}
        for device in self.chance.choices(list(weights), list(weights.values()), k=how_many):
            self.network.wait(int(self.chance.random() ** 3 * longest_pause) + 1)
            with self._going_on():
                device.take_turn() if isinstance(device, Prop) else self.turns.take(device)
                self._someone_looks()
            if self.chance.random() < 0.01:
                self.network.tell("The server restarts.")
                self.network.server.restart()

    def _someone_looks(self):
        """Those from whom most is kept have their pages open all the time."""
        watcher = self.chance.choice([*self.club.phones.values(), self.club.wall, *self.club.crew[-2:]])
        if not watcher.delayed and self.chance.random() < 0.5:
            watcher.follow_play() if watcher.page else watcher.go(watcher.home)

    def _head_gm_presses(self, *routes, unless_running=False):
        gm = self.club.gms[0]
        if self.network.records.running == unless_running:
            return
        gm.go(gm.home)
        route = routes[-1] if self.network.records.session == self.night else routes[0]
        if press := self.turns.finder.press_for(gm, route):
            if route == "start-session":
                press.request.values.append(("everyone", ""))
            self.turns.press(gm, press)

    def _check_survival(self):
        phone = next(iter(self.club.phones.values()))
        devices = [self.club.gms[0], phone, *self.chance.sample(self.club.devices, 5)]
        survival.check(self.network, devices, self.empty_database)
