import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory, Password

from characters import models
from characters.catalogue import factions

PASSWORD = "correct horse battery"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("gm{}".format)
    password = Password(PASSWORD)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = models.Campaign

    name = factory.Sequence("Campaign {}".format)


def join_faction(characters, name):
    """`characters` is a queryset. Like its `update`, this tells play nothing."""
    characters.update(faction=factions.get_or_create(characters.first().campaign, name))


class InCampaign(DjangoModelFactory):
    campaign = factory.SubFactory(CampaignFactory)


class MemberFactory(InCampaign):
    class Meta:
        model = models.Member

    user = factory.SubFactory(UserFactory)


class PlayerFactory(InCampaign):
    class Meta:
        model = models.Player

    name = factory.Sequence("Player {}".format)


class FactionFactory(InCampaign):
    class Meta:
        model = models.Faction

    name = factory.Sequence("Faction {}".format)


class SkillFactory(InCampaign):
    class Meta:
        model = models.Skill
        django_get_or_create = ("campaign", "name")

    name = factory.Sequence("Skill {}".format)
    role = factory.LazyAttribute(
        lambda s: s.name.lower() if s.name in ("Melee", "Ranged", "Medicine") else ""
    )


class WeaponFactory(InCampaign):
    class Meta:
        model = models.Weapon

    name = factory.Sequence("Weapon {}".format)


class ArmourFactory(InCampaign):
    class Meta:
        model = models.Armour

    name = factory.Sequence("Armour {}".format)


class MeritFactory(InCampaign):
    class Meta:
        model = models.Merit
        skip_postgeneration_save = True

    name = factory.Sequence("Merit {}".format)

    @factory.post_generation
    def effects(merit, create, effects):  # noqa: N805
        for effect in effects or ():
            merit.effects.create(**effect)


class CharacterFactory(InCampaign):
    """`CharacterFactory(skills={"Melee": 2}, faction="Crew", weapons=[knife], merits=[tough])`"""

    class Meta:
        model = models.Character
        skip_postgeneration_save = True

    name = factory.Sequence("Character {}".format)

    @classmethod
    def _create(cls, model_class, faction="", **fields):
        return super()._create(
            model_class, faction=factions.get_or_create(fields["campaign"], faction), **fields
        )

    @factory.post_generation
    def skills(character, create, levels):  # noqa: N805
        for name, level in (levels or {}).items():
            character.levels.create(skill=SkillFactory(campaign=character.campaign, name=name), level=level)

    @factory.post_generation
    def weapons(character, create, weapons):  # noqa: N805
        character.weapons.set(weapons or ())

    @factory.post_generation
    def merits(character, create, merits):  # noqa: N805
        for merit in merits or ():
            character.held_merits.create(merit=merit)
