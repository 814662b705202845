from django.urls import reverse

from characters.common import tokens
from tests.characters.helpers import last_message


def opened(gm_client, campaign):
    gm_client.post(reverse("set-join-link", args=[campaign.public_id]), {"open": ""})
    campaign.refresh_from_db()
    return reverse("apply", args=[campaign.join_token])


def choosing(campaign, **choices):
    fields = {skill.name: f"skill_{skill.pk}" for skill in campaign.skills.all()}
    fields |= {merit.name.replace(" ", ""): f"merit_{merit.pk}_0" for merit in campaign.merits.all()}
    return {"key": tokens.secret(), "player_name": "Sam", "name": "Cy"} | {
        fields.get(k, k): v for k, v in choices.items()
    }


def answer(gm_client, campaign, verb="approve", **fields):
    found = campaign.applications.last()
    address = reverse(f"{verb}-application", args=[campaign.public_id, found.pk])
    shown = {"player_name": "Sam", "name": "Cy", "version": found.version}
    return last_message(gm_client.post(address, shown | fields))
