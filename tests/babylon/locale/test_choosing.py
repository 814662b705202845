"""Who reads which language."""

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Campaign
from tests.simulation.pages import parse

FRENCH = {"Accept-Language": "fr"}


def language_of(reply):
    return parse(reply.text).xpath("/html/@lang")[0]


@pytest.mark.parametrize(
    ("asked", "language", "heading"),
    [
        ("de-AT,de;q=0.9,en;q=0.5", "de", "Anmelden"),
        ("fr-CA", "fr", "Se connecter"),
        ("es-419", "es", "Entrar"),
        ("pt-BR,es;q=0.5", "es", "Entrar"),
        ("en-US", "en-gb", "Sign in"),
        ("it", "en-gb", "Sign in"),
    ],
)
def test_each_browser_gets_the_language_that_it_asks_for(administrator, client, asked, language, heading):
    reply = client.get(reverse("sign-in"), headers={"Accept-Language": asked})
    assert (language_of(reply), parse(reply.text).findtext(".//h1")) == (language, heading)


def choose(client, language, came_from):
    page = parse(client.get(reverse("language"), headers={"Referer": came_from}).text)
    return client.post(reverse("language"), {**page.forms[0].fields, "language": language})


def test_a_choice_lasts_and_leads_back_to_the_page(administrator):
    client = Client(enforce_csrf_checks=True, headers=FRENCH)
    reply = choose(client, "de", "http://testserver/code/")
    assert reply["Location"] == "http://testserver/code/"
    assert reply.cookies["django_language"]["max-age"] == 365 * 24 * 60 * 60
    assert language_of(client.get(reverse("code"))) == "de"
    assert language_of(Client(headers=FRENCH).get(reverse("code"))) == "fr"


def test_it_leads_to_no_other_site(administrator, client):
    assert choose(client, "de", "https://elsewhere.example/")["Location"] == "/"


@pytest.mark.parametrize("language", ["it", "../de", ""])
def test_a_language_that_we_lack_leaves_the_browsers_own(administrator, language):
    client = Client(headers=FRENCH)
    choose(client, language, "/")
    assert language_of(client.get(reverse("code"))) == "fr"


def test_a_desk_with_no_data_yet_says_so_in_the_browsers_language(db, client):
    reply = client.get("/wall/any/", headers=FRENCH)
    assert (reply.status_code, language_of(reply)) == (503, "fr")


def test_print_and_the_wall_are_in_the_campaigns_language(campaign, gm_client):
    Campaign.objects.update(language="de")
    wall = gm_client.get(reverse("wall", args=[campaign.wall_token]), headers=FRENCH)
    pack = gm_client.get(reverse("print-pack", args=[campaign.public_id]), {"parts": "rules"}, headers=FRENCH)
    desk = gm_client.get(reverse("desk", args=[campaign.public_id]), headers=FRENCH, follow=True)
    assert [language_of(each) for each in (wall, pack, desk)] == ["de", "de", "fr"]
    assert parse(pack.text).xpath("//header[@lang='fr']//button/text()") == ["Imprimer"]
    assert "Schaden" in parse(pack.text).find(".//main").text_content()
