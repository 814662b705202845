"""A campaign of any size, well into a session. This runs with Django set up, on the server's data."""

from random import Random
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, get_resolver, reverse
from django.utils import timezone

from characters.campaigns.edits import after_edit
from characters.catalogue import samples
from characters.models import Campaign, Prop
from resolution.engine.replay.entries import Author
from resolution.journal import journal, sessions, storage
from resolution.models import Delivery
from resolution.play.fights.rules import EndFight, StartFight
from resolution.play.skills.rules import Answer
from resolution.story.messages import sending
from resolution.story.messages.readers import EVERYONE
from resolution.story.messages.recipients import OutgoingMessage
from tests.benchmarks.script import LENGTH, Script

FACTIONS = ("Command", "Security", "Embassies", "Docks", "Markets")


@transaction.atomic
def build(name, characters, entries=0, gms=8):
    """What `tests.benchmarks.game.Game` needs to know. With no entries, the session has only just begun."""
    campaign = Campaign.objects.create(name=name)
    samples.stock(campaign)
    samples.stock_supplies(campaign)
    users = [User.objects.create_user(f"gm{campaign.pk}-{number}") for number in range(gms)]
    members = [campaign.members.create(user=user) for user in users]
    cast = _cast(campaign, characters)
    after_edit(campaign, None)
    _prepare(campaign, users[0])
    session = sessions.start(
        campaign, users[0], uuid4().hex, [c.pk for c in cast], at=timezone.now() - LENGTH
    )
    timeline = journal.read(session)
    if entries:
        # Stored in one go: ten thousand durable commits would take longer than the benchmark.
        timeline = Script(timeline, [Author(user.pk, user.username) for user in users], entries).perform()
        storage.append(session, timeline.entries[session.revision :])
    state = timeline.state
    free = [f for f in state.present if f.conscious and not f.sheet.npc and not state.fight_of(f.id)]
    return {
        "id": campaign.public_id,
        "gms": [{"member": member.pk, "session": _sign_in(member.user)} for member in members],
        "players": {str(c.pk): {"id": c.player.pk, "phone": _phone(c.player)} for c in cast if c.player},
        "weapons": {who: figure.sheet.weapons[0].id for who, figure in state.figures.items()},
        "skills": list(state.catalogue.skills),
        "free": [figure.id for figure in free],
        "fights": {fight.id: list(fight.fighters) for fight in state.fights.values()},
    }


def _cast(campaign, size):
    """One in ten is an NPC. Each has four skills, a weapon, two merits, two items and a pool."""
    dice = Random(size)
    skills, weapons = list(campaign.skills.all()), list(campaign.weapons.all())
    armour, merits = [None, None, *campaign.armour.all()], list(campaign.merits.filter(repeatable=False))
    items, pool = list(campaign.items.filter(name__in=["Credits", "Stim pack"])), campaign.pools.get()
    cast = []
    for number in range(1, size + 1):
        npc = number % 10 == 0
        character = campaign.characters.create(
            name=f"Character {number}",
            number=number,
            kind="npc" if npc else "pc",
            player=None if npc else campaign.players.create(name=f"Player {number}"),
            species="Human",
            faction=campaign.factions.get_or_create(name=dice.choice(FACTIONS))[0],
            armour=dice.choice(armour),
        )
        for skill in dice.sample(skills, 4):
            character.levels.create(skill=skill, level=dice.randint(1, 4))
        for merit in dice.sample(merits, 2):
            character.held_merits.create(merit=merit)
        character.weapons.add(dice.choice(weapons))
        for item, count in zip(items, (500, 2), strict=True):
            character.held_items.create(item=item, count=count)
        character.held_pools.create(pool=pool, maximum=4)
        cast.append(character)
    return cast


def _prepare(campaign, gm):
    """Five scenes to come, a tag, and three handouts on every phone."""
    for number in range(5):
        campaign.scenes.create(title=f"Scene {number}")
    for number in range(3):
        handout = campaign.handouts.create(title=f"Handout {number}", tag_code=f"TAG{number}", tag_is_on=True)
        sending.send(campaign, OutgoingMessage([EVERYONE], handout=handout), gm, uuid4().hex)
    Delivery.objects.filter(message__campaign=campaign).update(opened_at=timezone.now())


def _phone(player):
    return player.phones.create(joined_with=player.token).token


def _sign_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def _timeline(campaign_id):
    return journal.read(sessions.latest(Campaign.objects.get(public_id=campaign_id)))


def open_requests(campaign_id):
    return list(_timeline(campaign_id).state.requests)


def answers(campaign_id, request):
    commands = (line.command for line in _timeline(campaign_id).entries)
    return [each.by for each in commands if isinstance(each, Answer) and each.request == request]


def fight_to_forecast(campaign_id, ours, theirs, seed):
    """It takes the place of any other fight."""
    session = sessions.latest(Campaign.objects.get(public_id=campaign_id))
    state = journal.read(session).state
    fighters = Random(seed).sample(sorted(state.figures), ours + theirs)
    sides = {who: "Ours" if place < ours else "Theirs" for place, who in enumerate(fighters)}
    entries = [
        *(EndFight(fight=fight) for fight in state.fights),
        StartFight(fighters=tuple(fighters), sides=sides),
    ]
    return journal.record_each(session, lambda timeline: entries, None, uuid4().hex).entries[-1].number


def public_token(campaign_id):
    campaign = Campaign.objects.get(public_id=campaign_id)
    return Prop(campaign=campaign, name="Bot", made_by=campaign.members.first().user).issue()


def add_skills(campaign_id, count):
    skills = Campaign.objects.get(public_id=campaign_id).skills
    return [skills.create(name=f"Craft {number}").name for number in range(count)]


def count_queries(pages):
    """For each path and cookie, once its session is in memory, as it is after the first page."""
    counts, client = [], Client()
    for path, cookie in pages:
        client.get(path, headers={"Cookie": cookie})
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path, headers={"Cookie": cookie}).status_code == 200
        counts.append(len(queries))
    return counts


def addresses(campaign_id):
    """Every route outside the admin that this campaign can fill in, and an administrator to open them."""
    campaign = Campaign.objects.get(public_id=campaign_id)
    character = campaign.characters.filter(player__isnull=False).first()
    known = {
        "campaign_id": campaign_id,
        "number": 1,
        "fight_id": next(iter(journal.read(sessions.latest(campaign)).state.fights)),
        "character_id": character.pk,
        "player_id": character.player_id,
        "token": campaign.wall_token,
    }
    routes = get_resolver().reverse_dict
    paths = set()
    for name in filter(lambda name: isinstance(name, str), routes):
        for [(_, parameters), *_], *_ in routes.getlist(name):
            try:
                paths.add(reverse(name, kwargs={each: known[each] for each in parameters}))
            except (KeyError, NoReverseMatch):
                continue
    # It leads on to another page by itself, and loads no files.
    paths.remove(reverse("first-step"))
    administrator = User.objects.create_superuser(uuid4().hex)
    return {
        "paths": sorted(path for path in paths if not path.endswith("/live/")),
        "cookies": {"sessionid": _sign_in(administrator), "phone": _phone(character.player)},
    }
