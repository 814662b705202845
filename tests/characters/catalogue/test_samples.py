from characters.catalogue import samples
from characters.models import Merit, MeritEffect, Skill, Weapon
from characters.sheets.frozen.catalogue import EffectKind, SkillRole
from tests.characters.helpers import add_sample
from tests.support.factories import CampaignFactory, SkillFactory, WeaponFactory


def test_the_sample_fills_every_role_and_shows_every_effect(campaign):
    samples.stock(campaign)
    assert all(campaign.catalogue().skill_for(role) for role in SkillRole)
    assert set(MeritEffect.objects.values_list("kind", flat=True)) == set(EffectKind)


def test_stocking_leaves_the_campaigns_own_rows_alone(campaign):
    WeaponFactory(campaign=campaign, name="PISTOL", damage=5)
    samples.stock(campaign)
    samples.stock(campaign)
    assert [weapon.damage for weapon in campaign.weapons.filter(name__iexact="pistol")] == [5]


def test_one_merit_brings_only_its_own_skill(campaign):
    ace = add_sample(campaign, Merit, "Ace Pilot")
    assert (ace.price, ace.uses, ace.needs_skill.name, ace.needs_level) == (5, 3, "Piloting", 3)
    assert campaign.skills.count() == campaign.merits.count() == 1


def test_a_renamed_skill_keeps_its_role(campaign):
    guns = SkillFactory(campaign=campaign, name="Guns", role="ranged")
    assert add_sample(campaign, Merit, "Dead Eye").effects.get().skill == guns
    assert add_sample(campaign, Skill, "Ranged").role == ""


def test_traveller_has_only_skills(db):
    campaign = CampaignFactory(rules="traveller")
    samples.stock(campaign)
    assert campaign.skills.get(name="Engineer").attribute == "INT"
    assert samples.for_model(campaign, Weapon) == ()
    assert not campaign.merits.exists()
