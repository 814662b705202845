"""One club's games, and the months between them."""

import random
import traceback
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.core.cache import caches
from django.urls import reverse

from characters.campaigns.starting_points import STARTING_POINTS
from resolution.journal import journal
from tests.simulation import chores, control
from tests.simulation.club import Club
from tests.simulation.invariants import survival
from tests.simulation.invariants.broken import BrokenInvariantError, Fault
from tests.simulation.network import SimulatedNetwork
from tests.simulation.props import Prop
from tests.simulation.trips import QUARTERS, Trips
from tests.simulation.turns import Turns

# The clocks go forward in the month before the third night.
FIRST_DAY = datetime(2027, 2, 5, 12, tzinfo=UTC)
# How many days before a night the club does its chores. The usual deadline passes before the last.
CHORE_DAYS = (26, 15, 6)
CHORES_IN_A_DAY = 6
DAY_TURNS, NIGHT_TURNS, READ_ONLY_TURNS = 30, 72, 8
# Chance may kill nobody, and the month after a death differs.
NIGHT_OF_A_DEATH = 2
HOUR, DAY = 3600, 24 * 3600


class Season:
    def __init__(self, seed, empty_database, keep_going):
        self.rules = list(STARTING_POINTS)[seed % len(STARTING_POINTS)]
        self.chance, self.empty_database = random.Random(seed), empty_database
        self.network = SimulatedNetwork(self.chance, FIRST_DAY - timedelta(days=CHORE_DAYS[0]), seed)
        self.has_own_words = seed % 2 == 1
        self.night, self.faults, self.keep_going = 0, [], keep_going
        control.seed_randomness(seed)
        survival.install(empty_database)
        journal.clear_cache()
        for cache in caches.all():
            cache.clear()
        self.club = Club(self.network, self.rules)
        self.turns = Turns(self.network, self.club)
        self.trips = Trips(self.network, self.club, self.turns, empty_database, seed)

    def play(self, nights):
        self.network.open(self.club.campaign)
        try:
            while self.night < nights:
                self.night += 1
                self._month()
                self._day()
                self._night()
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

    def _month(self):
        for days in CHORE_DAYS:
            self._wait_until(days_before=days)
            self.network.tell(f"{days} days before night {self.night}.")
            self._let_everyone_in(only_new=days != CHORE_DAYS[0])
            if days == CHORE_DAYS[0]:
                for name in chores.OPENINGS[self.night - 1]:
                    self._chore(name)
            for _each in range(CHORES_IN_A_DAY):
                self._chore(self.turns.finder.choose_chore(chores.BETWEEN_GAMES))
            if days == CHORE_DAYS[-2]:
                # They come back to it when its deadline has probably passed.
                with self._going_on():
                    self.turns.do_chore("type in a downtime", is_called_away=True)

    def _wait_until(self, days_before):
        night = FIRST_DAY + timedelta(days=(self.night - 1) * 28)
        self.network.wait((night - self.network.now).total_seconds() - days_before * DAY)

    def _chore(self, name):
        self.network.wait(self.chance.randint(1, 120))
        with self._going_on():
            self.turns.do_chore(name)
            for device in self.club.devices:
                if not isinstance(device, Prop) and self.chance.random() < 0.5:
                    self.turns.resume(device)

    def _day(self):
        self._wait_until(days_before=0)
        self.network.tell(f"The day before night {self.night}.")
        self._let_everyone_in(only_new=True)
        self.club.send_gms_to("characters")
        self._turns(DAY_TURNS, longest_pause=HOUR / 4)

    def _night(self):
        self.network.wait(
            (self.network.now.replace(hour=19, minute=0) - self.network.now).total_seconds() % DAY
        )
        self.network.tell(f"Night {self.night}.")
        self._let_everyone_in()
        self.club.send_gms_to("desk")
        for quarter in range(QUARTERS):
            self._travel(quarter)
            self._head_gm_presses("start-session", "reopen-session", unless_running=True)
            self._contests()
            self._turns(NIGHT_TURNS // QUARTERS, longest_pause=240)
            self._chore(self.turns.finder.choose_chore(chores.IN_PLAY))
            if self.has_own_words and quarter % 2 == 0:
                self._chore(chores.REWORD)
        self._chore("look at a panel as a Marshal")
        self._chore("download everyone’s sheets")
        if self.night == NIGHT_OF_A_DEATH:
            with self._going_on():
                self.turns.run_errand(self.club.gms[0], "death")
        if self.chance.random() < 0.5:
            self._check_survival()
            self._head_gm_presses("end-session")
        else:
            self._head_gm_presses("end-session")
            self._check_survival()
        self._travel(QUARTERS)

    def _contests(self):
        """A challenge is left open for a few turns, so that other things can happen to it."""
        if not self.network.records.state.rulings.has_contests:
            return
        self._chore(chores.CONTEST)
        records = self.network.records
        standing = [figure for figure in records.state.present if figure.conscious]
        players = {records.player_of(figure.id) for figure in standing}
        phones = [phone for player, phone in self.club.phones.items() if player in players]
        for phone in self.chance.sample(phones, min(2, len(phones))):
            phone.person.typist.badges = [each.sheet.number for each in standing if each.sheet.number]
            with self._going_on():
                self.turns.do_chore(chores.CHALLENGE, among=[phone])
        self._turns(2, longest_pause=60)
        records = self.network.records
        for challenge in records.state.challenges.values():
            if phone := self.club.phones.get(records.player_of(challenge.target)):
                name = self.chance.choice([*[chores.ANSWER_A_CHALLENGE] * 2, chores.AVOID_A_CHALLENGE])
                with self._going_on():
                    self.turns.do_chore(name, among=[phone])

    def _travel(self, quarter):
        plan = self.trips.plans[self.night - 1]
        if quarter == plan.leaves:
            self._leave()
            if self.chance.random() < 0.4:
                self.trips.restore_backup_from_before()
            self.trips.take_back() if plan.returns is None else self.trips.open_on_laptop()
        elif quarter == plan.returns:
            self._leave()
            self.trips.bring_home()
        else:
            return
        self._let_everyone_in(only_new=True)

    def _leave(self):
        """Everyone carries on pressing things on the copy that is left behind."""
        self._let_everyone_in(only_new=True)
        self.trips.leave()
        self._turns(READ_ONLY_TURNS, longest_pause=240)
        self._chore(self.chance.choice(chores.BETWEEN_GAMES))

    def _let_everyone_in(self, *, only_new=False):
        control.seed_randomness(self.chance.random())
        self.club.let_everyone_in()
        self.network.read_records()
        self.club.scan_cards(only_new=only_new)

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
        survival.check(self.network, devices, self._pages_of_the_month(phone), self.empty_database)

    def _pages_of_the_month(self, phone):
        """A player's downtimes, and three of a GM's pages."""
        records, campaign = self.network.records, self.club.campaign
        routes = [("next-game",), ("downtime-queue",), ("plots",), ("door",)]
        plots = [row["id"] for row in records.rows("plot") if row["campaign_id"] == campaign.pk]
        routes += [("plot", plot) for plot in plots[-1:]]
        for row in list(records.rows("downtime"))[-2:]:
            routes += [("downtime", row["period_id"], row["character_id"]), ("period", row["period_id"])]
        visits = [(phone, ("phone-downtimes",))]
        visits += [(self.club.gms[0], route) for route in self.chance.sample(routes, 3)]
        return [(device, reverse(name, args=[campaign.public_id, *ids])) for device, (name, *ids) in visits]
