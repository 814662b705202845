import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns import rule_settings
from characters.campaigns.rules_file import layout
from characters.campaigns.rules_file.layout import FileSection
from characters.campaigns.systems import BABYLON, SYSTEMS
from characters.common import text
from characters.common.refusals import RefusedError
from characters.models import Campaign, Detail, Faction, MeritEffect, Skill, SkillGroup
from characters.models.details import MAX_DETAILS

MAX_KB = 500
MAX_ROWS = 2000
MAX_NUMBER = 10**9
# The parser's time grows with the square of the number of parts in a dotted key.
MAX_KEY_PARTS = 100
# Each closing mark is optional, so that a text without one is read only once.
_TEXT_OR_COMMENT = re.compile(
    r"""  "{3} (?: \\. | [^\\] )*? (?: "{3,5} | \\?\Z )  |  '{3} .*? (?: '{3,5} | \Z )
       |  " (?: \\. | [^"\\\n] )*+ "?  |  ' [^'\n]* '?  |  \# [^\n]*  """,
    re.VERBOSE | re.DOTALL,
)


@transaction.atomic
def create_campaign(campaign: Campaign, data: bytes) -> None:
    """Save a new campaign with the file's rules, or nothing. Raises `RefusedError`, naming the place."""
    file = _parse(data)
    with _naming_place("rules"):
        campaign.rules = _choice(file.pop("rules", BABYLON.key), SYSTEMS)
    sections = layout.sections(campaign.system)
    _refuse_unknown_keys(file, ["settings", "words", *(section.name for section in sections)])
    reader, words = _RowLoader(campaign), layout.words(campaign.system)
    with _naming_place("settings"):
        settings = _table(file.get("settings", {}))
        if "words" in settings and (sets := layout.word_sets(campaign.system)):
            with _naming_place("words"):
                reader.fill(campaign, sets[_choice(settings.pop("words"), sets)], words)
        reader.fill(campaign, settings, layout.settings(campaign.system))
        for name, why in rule_settings.invalid_settings(campaign):
            raise RefusedError(f"{name}: {why}")
    with _naming_place("words"):
        reader.fill(campaign, file.get("words", {}), words)
    campaign.save()
    for section in sections:
        reader.add_rows(section, file.get(section.name, []), campaign=campaign)
        reader.save_rows()


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_KB * 1000:
        raise RefusedError(_("A rules file can be up to %(size)d kB.") % {"size": MAX_KB})
    try:
        source = data.decode("utf-8-sig")
        if any(line.count(".") >= MAX_KEY_PARTS for line in _TEXT_OR_COMMENT.sub("", source).split("\n")):
            raise RecursionError
        file = _table(tomllib.loads(source))
    except UnicodeDecodeError:
        raise RefusedError(_("That is not a rules file, or it needs saving as UTF-8 text.")) from None
    except RecursionError:
        raise RefusedError(_("The file is nested too deeply.")) from None
    except ValueError as error:
        raise RefusedError(_("The file can’t be read as TOML: %(why)s.") % {"why": error}) from None
    if "format" not in file:
        # Translators: "format" stays in English.
        raise RefusedError(_("That is not a rules file: it has no “format” line."))
    if file.pop("format") != layout.FORMAT:
        # Translators: "format" stays in English.
        raise RefusedError(_("format: this version reads only format 1. The file may be from a newer one."))
    return file


class _RowLoader:
    """Checks rows without queries, and saves them in bulk, because the write lock is held throughout."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.named: defaultdict[type[models.Model], dict[str, models.Model]] = defaultdict(dict)
        self.count = 0
        # In the order in which they are saved, which puts a merit after its faction and before its parts.
        self.unsaved: dict[type[models.Model], list[models.Model]] = {Faction: []}

    def add_rows(self, section: FileSection, rows: object, **owner: models.Model) -> None:
        if not isinstance(rows, list):
            why = _("%(name)s: start each of these with [[%(name)s]], in double brackets.")
            raise RefusedError(why % {"name": section.name})
        self.count += len(rows)
        if self.count > MAX_ROWS:
            why = ngettext(
                "A rules file holds up to %(limit)d row.",
                "A rules file holds up to %(limit)d rows.",
                MAX_ROWS,
            )
            raise RefusedError(why % {"limit": MAX_ROWS})
        if section.model is Detail and len(rows) > MAX_DETAILS:
            # Translators: "details" is the file's word for custom fields, and stays in English.
            raise RefusedError(_("details: a campaign has up to %(limit)d.") % {"limit": MAX_DETAILS})
        # Names are unique within their owner, as a tier's is within its merit.
        self.named[section.model] = {}
        for number, given in enumerate(rows, 1):
            with _naming_place(_place(section, number, given)):
                self._add(section, _table(given), owner)

    def _add(self, section: FileSection, given: dict[str, Any], owner: Mapping[str, models.Model]) -> None:
        row, parts = section.model(**owner), {part: given.pop(part.name, []) for part in section.parts}
        if isinstance(row, SkillGroup):
            row.order = len(self.named[SkillGroup]) + 1  # unless the file says otherwise
        self.fill(row, given, {name: name for name in section.fields})
        if isinstance(row, Skill) and "attribute" in section.fields and not row.attribute:
            raise RefusedError(_("It needs an attribute."))
        if (name := text.fold_name(getattr(row, "name", ""))) in self.named[section.model]:
            raise RefusedError(_("An earlier one has the same name."))
        _check(row)
        if isinstance(row, Skill) and (row.role or row.jack_of_all_trades):
            # Only these few can break a constraint other than that on names.
            row.validate_constraints()
            row.save()
        else:
            self.unsaved.setdefault(section.model, []).append(row)
        if name:
            self.named[section.model][name] = row
        for part, rows in parts.items():
            self.add_rows(part, rows, merit=row)

    def save_rows(self) -> None:
        for model, rows in self.unsaved.items():
            model._base_manager.bulk_create(rows)
            rows.clear()

    def fill(self, row: models.Model, given: object, fields: Mapping[str, str]) -> None:
        for key, value in _refuse_unknown_keys(_table(given), fields).items():
            with _naming_place(key):
                setattr(row, fields[key], self._value(row._meta.get_field(fields[key]), value))

    def _value(self, field: Any, value: object) -> object:
        if isinstance(field, models.BooleanField):
            if not isinstance(value, bool):
                # Translators: "true" and "false" stay in English.
                raise RefusedError(_("Write true or false, with no quotation marks."))
            return value
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise RefusedError(_("Write a number, or text in quotation marks."))
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise RefusedError(_("That number is too large."))
        if field.related_model is Faction:
            return (
                self._faction(str(self._value(Faction._meta.get_field("name"), value)))
                if value != ""
                else None
            )
        if field.is_relation:
            if found := self.named[field.related_model].get(text.fold_name(str(value))):
                return found
            raise RefusedError(_("The file has nothing called “%(name)s”.") % {"name": str(value)[:60]})
        if field.choices and value != "":
            return _choice(str(value), dict(field.flatchoices))
        tidy = text.clean_paragraphs if isinstance(field, models.TextField) else text.clean_line
        return field.clean(field.formfield().clean(tidy(str(value))), None)

    def _faction(self, name: str) -> models.Model:
        if (key := text.fold_without_spaces(name)) not in self.named[Faction]:
            self.named[Faction][key] = faction = Faction(campaign=self.campaign, name=name, key=key)
            self.unsaved[Faction].append(faction)
        return self.named[Faction][key]


def _check(row: models.Model) -> None:
    row.clean_fields(exclude=[field.name for field in row._meta.fields if field.is_relation])
    if isinstance(row, MeritEffect):
        # Its skill needn't attack: a campaign keeps the effect when the skill loses that use.
        row.check_has_skill_if_needed()
    else:
        row.clean()


@contextmanager
def _naming_place(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        name, why = next(iter(getattr(error, "message_dict", {"__all__": error.messages}).items()))
        raise RefusedError(": ".join([place, *[name] * (name != "__all__"), why[0]])) from None
    except RefusedError as error:
        raise RefusedError(f"{place}: {error}") from None


def _place(section: FileSection, number: int, given: object) -> str:
    name = given.get("name") if isinstance(given, dict) else None
    return f"{section.name} {number}" + (f" (“{name[:60]}”)" if name and isinstance(name, str) else "")


def _table(given: object) -> dict[str, Any]:
    """Returns the table with its keys in lower case."""
    if not isinstance(given, dict):
        raise RefusedError(_("This should be lines of the form name = value, under a heading."))
    table = {key.casefold(): value for key, value in given.items()}
    if len(table) < len(given):
        raise RefusedError(_("A line is there twice, with different capitals."))
    return table


def _refuse_unknown_keys(table: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    if unknown := [key for key in table if key not in known]:
        why = _("“%(key)s” means nothing here. These do: %(known)s.")
        raise RefusedError(why % {"key": unknown[0][:60], "known": ", ".join(known)})
    return table


def _choice(value: object, choices: Iterable[str]) -> str:
    for choice in choices:
        if isinstance(value, str) and choice.casefold() == value.strip().casefold():
            return choice
    raise RefusedError(_("Write one of these: %(choices)s.") % {"choices": ", ".join(choices)})
