"""A small campaign with a marked secret of every kind, and the people who play it."""

from datetime import time

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse

from babylon.backups import tables
from babylon.demo.builder import DemoBuilder
from characters.accounts.roles import CrewRole
from characters.campaigns.edits import after_edit
from characters.common import tokens
from characters.models import Campaign, Player
from characters.models import Prop as PropRow
from characters.xp import ledger
from resolution import systems
from tests.simulation import chores
from tests.simulation.computers import HOME
from tests.simulation.filling import AS_MARKUP, Marks, Typist
from tests.simulation.invariants.trips import FIRST_ID
from tests.simulation.people import Browser, Person
from tests.simulation.props import Prop

# Few, so that two people often press things about the same one.
PCS = {"Ana": "Narn", "Bo": "Narn", "Cy": "Centauri", "Di": "Centauri", "Ed": "Rangers"}
CREW = {
    "Gwen": CrewRole.GM,
    "Hal": CrewRole.GM,
    "Marshal": CrewRole.MARSHAL,
    "Medic": CrewRole.MEDIC,
    "Door": CrewRole.DOOR,
}


class Club:
    def __init__(self, network, rules):
        self.network, self.chance, self.marks = network, network.chance, Marks()
        tables.skip_ids(connection, FIRST_ID)
        self.builder = DemoBuilder(rules)
        self.campaign = self.builder.campaign
        self.campaign.time_zone, self.campaign.join_token = "Europe/London", tokens.secret()
        self.campaign.language = network.any_language()
        if rules == "2d6":
            # So that contests are played with dice, as well as with the parlour's hands.
            self.campaign.contests = "players"
        self.builder.name_campaign("The club")
        self.actions = sorted(systems.for_campaign(self.campaign).actions)
        self.campaign.pools.create(name="Composure", lasting=True)
        self._add_characters()
        self._add_groups_and_flaws()
        self._add_story()
        self._add_plot()
        self._add_letters()
        self.add_another_campaign()
        self.campaign.members.all().delete()
        self.users = {name: User.objects.create_user(name) for name in CREW}
        self.crew = [
            self._device(self._person(name, user=user.pk), "laptop") for name, user in self.users.items()
        ]
        self.crew.insert(1, self._device(self.crew[0].person, "phone"))
        self.gms = self.crew[:3]
        self.phones, self.props, self._scanned, self._computer = {}, {}, {}, HOME
        self.wall = self._device(self._person("The wall", is_wall=True), "screen")
        after_edit(self.campaign, None)

    @property
    def devices(self):
        return [*self.crew, *self.phones.values(), self.wall, *self.props.values()]

    def browsers_of(self, who):
        return {
            chores.GM: self.gms,
            chores.MARSHAL: [self.crew[3]],
            chores.DOOR: [self.crew[5]],
            chores.PLAYER: list(self.phones.values()),
        }[who]

    def _person(self, name, **identity):
        return Person(name, Typist(self.chance, self.marks), **identity)

    def _device(self, person, kind, route="desk"):
        return Browser(person, kind, reverse(route, args=[self.campaign.public_id]), self.network)

    def _add_characters(self):
        campaign, mark = self.campaign, self.marks.new
        details = [
            campaign.details.create(
                name=f"{about} {seen_by}", about=about, seen_by=seen_by, player_edits=seen_by == "player"
            )
            for about in ("character", "player")
            for seen_by in ("gms", "player", "card")
        ]
        details.append(
            campaign.details.create(
                name="Allergies", about="player", seen_by="player", player_edits=True, at_door=True
            )
        )
        for name, faction in PCS.items():
            character = self._character(name, faction=faction)
            for row in (character, character.player):
                row.details = {
                    each.key: mark() for each in details if each.is_about_player == (row != character)
                }
                row.save()
        spare = self.builder.characters["Ed"].player
        spare.characters.update(player=self.builder.characters["Ana"].player)
        spare.delete()
        campaign.characters.create(name="Flo", gm_notes=mark())
        self._character("Guard", npc=True)
        self.hidden = [self._character(mark(), npc=True) for _each in range(2)]
        curse = campaign.conditions.create(name=mark(), note=mark(), visible=False, lasting=True, modifier=-1)
        self.builder.characters["Bo"].conditions.create(
            name=curse.name, note=curse.note, visible=False, modifier=-1
        )
        if campaign.system.has_xp:
            ledger.award(self.builder.characters.values(), 12, "start", "The story so far", self.builder.gm)

    def _add_groups_and_flaws(self):
        """A few skills stay as they are. Everyone is in creation until they have played."""
        campaign, skills = self.campaign, list(self.campaign.skills.all())
        for order, (name, prices, highest) in enumerate([("Talents", "1, 3", 3), ("Arts", "", 2)], 1):
            group = campaign.skill_groups.create(name=name, order=order, prices=prices, highest_level=highest)
            chosen = [skill.pk for skill in skills[order::3]]
            campaign.skills.filter(pk__in=chosen).update(
                group=group, description=f"1: <i {AS_MARKUP}>\n2: More"
            )
        if campaign.system.has_xp:
            campaign.merits.create(name="Rival", flaw=True, price=3, repeatable=True)
            debt = campaign.merits.create(name="Arrears", flaw=True)
            for name, price in (("Small", 2), ("Large", 6)):
                debt.tiers.create(name=name, price=price)
            campaign.characters.filter(kind="pc").update(in_creation=True)

    def _character(self, name, **fields):
        campaign, chance = self.campaign, self.chance
        healing = [skill for skill in self.builder.skills if skill.startswith(("Medic", "Healing"))]
        skills = dict.fromkeys(
            [*chance.sample(list(self.builder.skills), 2), *healing[: chance.randint(0, 1)]]
        )
        kit = [
            chance.choice(list(rows)).name
            for rows in (campaign.weapons.all(), campaign.armour.all(), campaign.merits.all())
            if rows
        ]
        levels = ", ".join(f"{skill} {chance.randint(1, 3)}" for skill in skills)
        character = self.builder.add_character(
            name, levels, ", ".join(kit), gm_notes=self.marks.new(), health=3, **fields
        )
        held = [*chance.sample(list(self.builder.items), 3), *(pool.name for pool in campaign.pools.all())]
        self.builder.give_supplies(name, {each: chance.randint(1, 4) for each in held})
        return character

    def _add_story(self):
        builder, mark = self.builder, self.marks.new
        handouts = [
            builder.add_handout(mark(), mark(), builder.pick(whom), tag_code=code, tag_is_on=True)
            for whom, code in (("Narn", "AAAA3333"), ("Cy", "CCCC4444"))
        ]
        for handout in handouts:
            handout.parts.create(
                skill_id=builder.characters["Ana"].levels.first().skill_id, level=1, text=mark()
            )
            handout.parts.create(item_id=self.chance.choice(list(builder.items.values())), text=mark())
        for minutes, handout in zip((20, 60), handouts, strict=True):
            scene = builder.add_scene(
                mark(), minutes, handout, notes=mark(), countdown_name=mark(), countdown_seconds=300
            )
            fights = self.campaign.system.has_defence
            scene.roles.create(**vars(builder.pick("Narn")), side="Red" if fights else "")
            scene.roles.create(**vars(builder.pick("Guard")), copies=2, side="Blue" if fights else "")
            scene.roles.create(**vars(builder.pick(self.hidden[0].name)), hidden=True)

    def _add_plot(self):
        campaign, mark = self.campaign, self.marks.new
        plot = campaign.plots.create(title=mark(), text=mark())
        for name in ("Ana", "Bo", "Cy", "Guard"):
            plot.parts.create(character=self.builder.characters[name], line=mark())
        campaign.scenes.update(plot=plot)
        campaign.handouts.update(plot=plot)

    def _add_letters(self):
        """They have closed, and their answers are not released. Two are by a character's earlier player."""
        builder, mark = self.builder, self.marks.new
        period = self.campaign.downtime_periods.create(title="Letters", deadline=builder.moment(-1, time(20)))
        question = period.questions.create(position=1, text="What happened?")
        for name, writer in (("Bo", "Bo"), ("Di", "Cy"), ("Ed", "Cy")):
            downtime = period.downtimes.create(
                character=builder.characters[name],
                player=builder.characters[writer].player,
                written_at=period.deadline,
                note=mark(),
                answer=mark(),
                answer_version=1,
                answered_at=period.deadline,
            )
            downtime.texts.create(question=question, text=mark(), author=downtime.player)

    def add_another_campaign(self):
        other, mark = Campaign.objects.create(name="Another club"), self.marks.new
        other.characters.create(name=mark(), gm_notes=mark(), player=other.players.create(name=mark()))
        other.skills.create(name=mark())
        other.handouts.create(title=mark())
        other.plots.create(title=mark(), text=mark())
        later = self.builder.moment(100, time(19))
        other.games.create(day=later.date(), time=later.time(), place=mark())
        other.downtime_periods.create(title=mark(), deadline=later)

    def let_everyone_in(self):
        """Before each day. Whoever was removed, signed out or shut out is given a way back in."""
        self.campaign.refresh_from_db()
        for device in self.crew:
            name = device.person.name
            role = CREW[name] if CREW[name] in self.campaign.roles else CrewRole.DOOR
            self.campaign.members.update_or_create(user=self.users[name], defaults={"role": role})
            self.sign_in(device)
        self.wall.home = reverse("wall", args=[self.campaign.wall_token])
        for name, trusted in (("A public prop", False), ("A trusted prop", True)):
            if name not in self.props or not self.campaign.props.filter(pk=self.props[name].person.prop):
                self._add_prop(name, trusted)
        players = (
            Player.objects.filter(campaign=self.campaign, characters__isnull=False).distinct().order_by("pk")
        )
        self.phones = {
            player.pk: self.phones.get(player.pk) or self._new_phone(player) for player in players[:5]
        }

    def sign_in(self, device):
        signed_in = Client()
        user = User.objects.get(pk=device.person.user)
        signed_in.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        for cookie in signed_in.cookies.values():
            device.client.cookies.delete(cookie.key)
            device.client.cookies.set(cookie.key, cookie.value, "127.0.0.1")

    def browser_for(self, user):
        browser = self._device(self._person(user.username, user=user.pk), "browser")
        self.sign_in(browser)
        return browser

    def user_here(self, name):
        """On a laptop, the crew's accounts are inactive until they are signed in."""
        return User.objects.update_or_create(username=name, defaults={"is_active": True})[0]

    def move_to(self, computer):
        """The campaign has just been opened there. Returns what was added to each id."""
        was, self.campaign = self.campaign, Campaign.objects.get(public_id=self.campaign.public_id)
        shift = self.campaign.pk - was.pk
        self.users = {name: self.user_here(name) for name in CREW}
        for device in self.devices:
            device.change_site(self._computer, computer)
            person = device.person
            person.user = person.user and self.users[person.name].pk
            person.player = person.player and person.player + shift
            person.prop = person.prop and person.prop + shift
        self.phones = {player + shift: phone for player, phone in self.phones.items()}
        self._computer = computer
        return shift

    def _add_prop(self, name, trusted):
        row = PropRow(
            campaign=self.campaign,
            name=name,
            made_by=self.users["Gwen"],
            reads_secrets=trusted,
            actions=self.actions,
        )
        token = row.issue()
        self.props[name] = Prop(self._person(name, prop=row.pk), token, self.network)

    def _new_phone(self, player):
        return self._device(self._person(f"Player {player.pk}", player=player.pk), "phone", "phone")

    def send_gms_to(self, route):
        for gm in self.gms:
            gm.home = reverse(route, args=[self.campaign.public_id])
            gm.page = gm.page if gm.delayed else None

    def scan_cards(self, *, only_new=False):
        """Each player scans their own card, and sees the tags on the props."""
        records = self.network.records
        tags = [row["tag_code"] for row in records.rows("handout") if row["tag_code"]]
        for player, phone in self.phones.items():
            phone.person.typist.codes = list(tags)
            token = records.tables["player"][player]["token"]
            if not (only_new and self._scanned.get((phone, self._computer)) == token):
                self._scanned[phone, self._computer] = token
                phone.go(reverse("player-link", args=[token]))
