import csv
import io
from pathlib import Path

from django.apps import apps

from characters.catalogue import samples
from characters.models import Campaign
from characters.spreadsheets.exporting import downloads, roster_table
from characters.spreadsheets.guessing import Questions, Topic, question_key
from characters.spreadsheets.parsing import table
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.parsing.names import NameResolver
from characters.spreadsheets.planning import planner
from characters.spreadsheets.saving import applying
from tests.support.factories import CampaignFactory

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / f"{name}.csv").read_bytes()


def sample_rows(name):
    return list(csv.reader(io.StringIO(sample(name).decode())))


def sample_campaign(**fields):
    campaign = CampaignFactory(**fields)
    samples.stock(campaign)
    return campaign


def as_text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def find_table(source):
    return table.find_table(source, HeadingGuesser(NameResolver(Campaign(), [], Questions())))


def preview(campaign, source, answers=(), columns=(), **options):
    """As on the command line, or with `previewed` as on the page. `columns` are answers, by heading."""
    given = {question_key(Topic.COLUMN, heading): meaning for heading, meaning in dict(columns).items()}
    return planner.make_plan(campaign, source, Questions(given | dict(answers), **options))


def left_out(plan):
    return [question.label for question in plan.left_out]


def answering(plan, **answers):
    """Options that answer the plan's questions, each found by a word of its label."""
    found = {}
    for word, answer in answers.items():
        [question] = [each for each in plan.questions.asked if word.replace("_", " ") in each.label]
        assert answer in question.choices
        found[question.key] = answer
    return {"answers": found}


def exported(campaign):
    header, rows = roster_table.export(campaign)
    return [dict(zip(header, row, strict=True)) for row in rows]


def as_csv_file(rows):
    return downloads.as_csv(list(rows[0]), [list(row.values()) for row in rows]).encode()


def problems(campaign, source, **options):
    return [str(problem) for problem in preview(campaign, source, **options).problems]


def imported(campaign, source, **options):
    plan = preview(campaign, source, **options)
    assert [str(problem) for problem in plan.problems] == []
    applying.apply_plan(plan, by=None)
    return plan


def levels(campaign, name):
    return {held.skill.name: held.level for held in campaign.characters.get(name=name).levels.all()}


def sheets(campaign):
    """Everything about everyone, read through the models and not through the code under test."""
    fields = [
        *("name", "number", "kind", "species", "gm_notes", "dead", "retired"),
        *("health", "at_zero", "upp", "str_lost", "dex_lost", "end_lost"),
    ]
    return [
        {
            **{field: getattr(each, field) for field in fields},
            "faction": each.faction.name if each.faction else "",
            "player": each.player and each.player.name,
            "armour": each.armour and each.armour.name,
            "spare": sorted(piece.name for piece in each.spare_armour.all()),
            "weapons": sorted(weapon.name for weapon in each.weapons.all()),
            "skills": {held.skill.name: held.level for held in each.levels.all()},
            "merits": sorted((m.name, m.subject, m.tier) for m in each.sheet().merits),
            "conditions": sorted(map(repr, each.sheet().conditions)),
            "details": details(each),
            "xp": sum(line.amount for line in each.xp_lines.all()),
        }
        for each in campaign.characters.with_sheets().select_related("player").prefetch_related("xp_lines")
    ]


def cast(campaign, *fields):
    return [tuple(sheet[field] for field in ("name", *fields)) for sheet in sheets(campaign)]


def details(owner):
    return {
        each.name: owner.details[each.key]
        for each in owner.campaign.details.all()
        if each.key in owner.details
    }


def all_rows():
    models = apps.get_app_config("characters").get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}
