import io

import pytest
from django.urls import reverse

from characters.campaigns.rules_file import layout, reading, writing
from characters.campaigns.starting_points import STARTING_POINTS
from characters.catalogue import samples
from characters.models import Campaign
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory

SMALL = """format = 1
[settings]
dice = "2d6"
armour = "soak"

[[skills]]
name = "Blades"
role = "melee"

[[merits]]
name = "Keen"

[[merits.effects]]
kind = "damage"
skill = "Blades"
"""
HUGE = "0x" + "f" * 5000


@pytest.fixture
def create(administrator):
    client = signed_in(administrator)

    def create(name="Copy", file=None, rules="babylon"):
        data = {"name": name, "rules": rules, "time_zone": "UTC", "sample": "on"}
        if file is not None:
            data["file"] = io.BytesIO(file.encode() if isinstance(file, str) else file)
        reply = client.post(reverse("new-campaign"), data)
        return (
            Campaign.objects.get(name=name)
            if reply.status_code == 302
            else reply.context["form"].errors["file"][0]
        )

    return create


def contents(owner, sections):
    """Every column of every row, and not only those that the file has, with names for ids."""
    return {
        section.name: [
            {f.name: str(getattr(row, f.name)) for f in row._meta.fields if f.name not in ("id", "campaign")}
            | contents(row, section.parts)
            for row in getattr(owner, section.name).all()
        ]
        for section in sections
    }


@pytest.mark.parametrize("start", STARTING_POINTS)
def test_each_starting_point_survives_a_round_trip(create, start):
    campaign = create("First", rules=start)
    campaign.full_clean()
    assert campaign.skills.count() >= 7
    samples.stock_supplies(campaign)
    campaign.weapons.filter(role="ranged").update(ammo=campaign.items.first(), archived=True)
    campaign.pools.update(description='Two "lines"\n[[of]] ünïcode \\ = #')
    copy = create(file=writing.as_toml(campaign))
    sections, settings = layout.sections(campaign.system), layout.settings(campaign.system).values()
    assert contents(copy, sections) == contents(campaign, sections)
    assert [getattr(copy, name) for name in settings] == [getattr(campaign, name) for name in settings]
    assert (copy.rules, copy.wall_token != campaign.wall_token) == (campaign.rules, True)


def test_it_holds_no_characters_and_no_secrets(gm_client, campaign):
    CharacterFactory(campaign=campaign, name="Zelda", gm_notes="Traitor")
    hidden = campaign.conditions.create(name="Possessed", visible=False)
    ring = campaign.items.create(name="Ring", usable=True, causes=hidden)
    campaign.items.create(name="Rope")
    campaign.weapons.create(name="Sling", role="ranged", damage=1, ammo=ring)
    address = reverse("rules-file", args=[campaign.public_id])
    text = gm_client.get(address).text
    secrets = ("Zelda", "Traitor", "Possessed", campaign.wall_token, campaign.public_id)
    assert [each for each in secrets if each in text] == []
    # Without its condition the ring would do nothing, and without the ring the sling would never run out.
    assert [each for each in ("Ring", "Rope", "Sling") if each in text] == ["Rope"]
    assert 'causes = "Possessed"' in gm_client.get(f"{address}?hidden").text


def test_a_merit_for_a_skill_that_no_longer_attacks_survives_a_round_trip(create):
    campaign = create("First", file=SMALL)
    campaign.skills.update(role="")
    assert create(file=writing.as_toml(campaign)).merits.get().summary() == "+1 damage with Blades"


def test_full_stops_in_comments_and_text_are_not_nesting(create):
    sentences = "A. " * 150
    typed = SMALL.replace('"Keen"', f'"Keen" # It\'s {sentences}\ndescription = """\n"{sentences}"""')
    assert create(file=f"# {sentences}\n{typed}").merits.get().description.count(".") == 150


def test_the_largest_file_takes_few_queries(create, django_assert_max_num_queries):
    """The write lock is held throughout."""
    rows = """
        [[skills]]\nname = "Skill {0}"
        [[conditions]]\nname = "Condition {0}"
        [[merits]]\nname = "Merit {0}"\nonly_faction = "Faction {0}"\nneeds_skill = "Skill {0}"
        [[merits.effects]]\nkind = "skill"\nskill = "Skill {0}"
    """
    with django_assert_max_num_queries(60):
        campaign = create(file="format = 1" + "".join(map(rows.format, range(reading.MAX_ROWS // 4))))
    merit = campaign.merits.get(name="Merit 499")
    assert (merit.summary(), merit.only_faction.key) == ("+1 to Skill 499", "faction499")


def test_a_file_as_people_save_it(create):
    typed = (
        SMALL.replace("2d6", "2D6").replace("name", "Name").replace('skill = "Blades"', 'skill = " blades"')
    )
    campaign = create(file=f"# Ours\n{typed}".replace("\n", "\r\n").encode("utf-8-sig"))
    assert (campaign.dice, campaign.armour_rule, campaign.merits.get().summary()) == (
        "2d6",
        "soak",
        "+1 damage with Blades",
    )
    assert campaign.skills.count() == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "", "no “format” line"),
        ("format = 1", "format = 2", "newer"),
        ("format = 1", 'format = 1\nrules = "chess"', "rules: Write one of these: babylon, traveller."),
        ('"2d6"', "2d6", "line 3, column 9"),
        ('"2d6"', '"d7"', "settings: dice: Write one of these: d4,"),
        ("dice =", "die =", "settings: “die” means nothing here"),
        ('dice = "2d6"', 'naturals = "no"', "settings: naturals: Write true or false"),
        ('dice = "2d6"', "bleed_minutes = 2.5", "settings: bleed_minutes: "),
        ('dice = "2d6"', "bleed_minutes = 601", "settings: bleed_minutes: "),
        ('dice = "2d6"', "bleed_minutes = [1]", "settings: bleed_minutes: Write a number"),
        ('dice = "2d6"', "standard_target = 30", "settings: standard_target: Even level 6"),
        ('dice = "2d6"', 'dice = "d4"\nDice = "d6"', "twice"),
        ("[[skills]]", "[skills]", "double brackets"),
        ("[[skills]]", "[[spells]]", "“spells” means nothing"),
        ('name = "Blades"', "", "skills 1: name: "),
        ('name = "Keen"', f'name = "{"x" * 61}"', "”): name: "),
        ("[[merits]]", '[[skills]]\nname = "BLADES"\n[[merits]]', "skills 2 (“BLADES”): An earlier one"),
        (
            "[[merits]]",
            '[[skills]]\nname = "Axes"\nrole = "melee"\n[[merits]]',
            "skills 2 (“Axes”): Another skill",
        ),
        (
            'skill = "Blades"',
            'skill = "Bows"',
            "merits 1 (“Keen”): effects 1: skill: The file has nothing called “Bows”",
        ),
        ('skill = "Blades"', "", "effects 1: skill: Choose the skill"),
        ('dice = "2d6"', f"bleed_minutes = {HUGE}", "settings: bleed_minutes: That number is too large"),
        ('"2d6"', HUGE, "settings: dice: That number is too large"),
        ('skill = "Blades"', f"skill = {HUGE}", "skill: That number is too large"),
        ("format = 1", f"format = 1\nrules = [{HUGE}]", "rules: Write one of these"),
        ("format = 1", '"#" . ' + '"a".' * 50_000 + "a = 1", "nested too deeply"),
        ("format = 1", 'x = "' + '\\"' * 200_000, "can’t be read as TOML"),
        (
            "[[merits]]",
            '[[conditions]]\nname = "Burn"\ndamage = 1\n[[merits]]',
            "conditions 1 (“Burn”): Give both",
        ),
        ("format = 1", "format = 1\npools = [1]", "pools 1: This should be lines"),
        ("format = 1", "format = 1\npools = [" + "{}," * 2001 + "]", "2000 rows"),
        ("format = 1", "x = " + "[" * 5000, "nested too deeply"),
        ("format = 1", "a." * 50_000 + "a = 1", "nested too deeply"),
        ("format = 1", "#" * (reading.MAX_KB * 1000 + 1), "up to 500 kB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_by_its_place_and_makes_no_campaign(create, old, new, message):
    assert message in create(file=SMALL.replace(old, new))
    assert not Campaign.objects.exists()


def test_a_file_that_is_not_text(create):
    assert "UTF-8" in create(file=b"PK\x03\x04\xff\xfe")
