"""Driving the pages between sessions as a browser would."""

from django.contrib.messages import get_messages
from django.urls import reverse

from characters.catalogue import samples
from characters.xp.offers import Buyer
from tests.simulation import pages


def admin_url(row, page="change"):
    return reverse(f"admin:characters_{row._meta.model_name}_{page}", args=[row.pk])


def admin_list_url(model, campaign, page="changelist"):
    return reverse(f"admin:characters_{model}_{page}") + f"?campaign={campaign.public_id}"


def untouched_values(page):
    """What an admin form would post if nothing were touched."""
    forms = [page.context["adminform"].form]
    for inline in page.context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    values = {field.html_name: field.value() for form in forms for field in form}
    for field in (field for form in forms for field in form if field.field.show_hidden_initial):
        values[field.html_initial_name] = field.field.prepare_value(field.initial)
    return {name: value for name, value in values.items() if value is not None and value is not False}


def submit(client, address, **changes):
    return client.post(address, untouched_values(client.get(address)) | changes)


def inline_rows(prefix, *rows):
    fields = {f"{prefix}-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
    return fields | {f"{prefix}-TOTAL_FORMS": len(rows)}


def last_message(response):
    return str(list(get_messages(response.wsgi_request))[-1])


def character_url(name, character, *more):
    return reverse(name, args=[character.campaign.public_id, character.pk, *more])


def open_part(client, character, part):
    """What the form of a part of their page would post if nothing were touched."""
    return part_values(client.get(character_url("character", character), {"edit": part}))


def part_values(page):
    [form] = pages.parse(page.text).cssselect(".part form")
    return dict(pages.values_of(pages.fields_of(form)))


def save_part(client, character, part, opened=None, **changes):
    """A change to None unticks a box."""
    values = (opened or open_part(client, character, part)) | changes
    sent = {name: value for name, value in values.items() if value is not None}
    return client.post(character_url("edit-character", character, part), sent)


def add_sample(campaign, model, name):
    [sample] = (each for each in samples.for_model(campaign, model) if each.name == name)
    return sample.add_to(campaign)


def unsaved_purchase(character, name, *, level=0, tier=None, subject=""):
    if level:
        skill = character.campaign.skills.get(name=name)
        return character.purchases.model(character=character, skill=skill, level=level)
    merit = character.campaign.merits.get(name=name)
    tier = merit.tiers.get(name=tier) if tier else None
    return character.purchases.model(character=character, merit=merit, tier=tier, subject=subject)


def offer(character, name, **details):
    return Buyer(character).offer(unsaved_purchase(character, name, **details))
