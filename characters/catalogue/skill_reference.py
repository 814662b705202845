"""What the rules page says of a campaign's skills."""

from typing import NamedTuple

from characters.catalogue.skill_groups import under_groups
from characters.common.search import by_name
from characters.models import Campaign, Skill, SkillGroup


class GroupReference(NamedTuple):
    group: SkillGroup | None
    prices: dict[int, int]
    """By level. Empty if the rules have no XP."""
    described: list[Skill]
    others: list[Skill]


def for_campaign(campaign: Campaign) -> list[GroupReference]:
    """Empty if no skill on offer has a group or a description."""
    skills = by_name(campaign.skills.filter(archived=False))
    if not any(skill.group or skill.description for skill in skills):
        return []
    return [
        GroupReference(
            each.group,
            campaign.level_prices_in(each.group) if campaign.system.has_xp else {},
            [skill for skill in each.members if skill.description],
            [skill for skill in each.members if not skill.description],
        )
        for each in under_groups(skills, lambda skill: skill)
    ]
