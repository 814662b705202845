import csv
import io
from pathlib import Path

from django.apps import apps

from characters import samples
from characters.spreadsheets import saving, table
from characters.spreadsheets.layout import Options
from characters.spreadsheets.planning import make_plan
from tests.factories import CampaignFactory
from tests.workbooks import as_workbook as as_workbook

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / f"{name}.csv").read_bytes()


def sample_rows(name):
    return list(csv.reader(io.StringIO(sample(name).decode())))


def stocked(**fields):
    campaign = CampaignFactory(**fields)
    samples.stock(campaign)
    return campaign


def as_text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def preview(campaign, source, **options):
    return make_plan(campaign, table.read(source, campaign.system), Options(**options))


def problems(campaign, source, **options):
    return [str(problem) for problem in preview(campaign, source, **options).problems]


def imported(campaign, source, **options):
    plan = preview(campaign, source, **options)
    assert [str(problem) for problem in plan.problems] == []
    saving.apply(plan, by=None)
    return plan


def levels(campaign, name):
    return {held.skill.name: held.level for held in campaign.characters.get(name=name).levels.all()}


def sheets(campaign):
    """Everything about everyone, read through the models and not through the code under test."""
    fields = [
        *("name", "number", "kind", "species", "faction", "gm_notes", "dead", "retired"),
        *("health", "at_zero", "upp", "str_lost", "dex_lost", "end_lost"),
    ]
    return [
        {
            **{field: getattr(each, field) for field in fields},
            "player": each.player and each.player.name,
            "armour": each.armour and each.armour.name,
            "spare": sorted(piece.name for piece in each.spare_armour.all()),
            "weapons": sorted(weapon.name for weapon in each.weapons.all()),
            "skills": {held.skill.name: held.level for held in each.levels.all()},
            "merits": sorted((m.name, m.subject, m.tier) for m in each.sheet().merits),
            "conditions": sorted(map(repr, each.sheet().conditions)),
            "xp": sum(line.amount for line in each.xp_lines.all()),
        }
        for each in campaign.characters.with_sheets().select_related("player").prefetch_related("xp_lines")
    ]


def database():
    models = apps.get_app_config("characters").get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}
