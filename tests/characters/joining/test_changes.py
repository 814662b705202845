"""An application is its applicant's until a GM approves it."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from characters.joining import applications
from characters.models import Portrait
from tests.characters.helpers import last_message
from tests.characters.joining.helpers import answer, choosing, opened
from tests.characters.spreadsheets.helpers import details, levels


def change(client, page, **fields):
    """Opens the form, and sends what it holds with these changes."""
    context = client.get(f"{page}edit/").context
    shown = {**context["form"].data, "version": context["application"].version}
    return client.post(f"{page}edit/", shown | fields)


def names(campaign):
    return [(each.answers["player_name"], each.answers["name"]) for each in campaign.applications.all()]


def queue(gm_client, campaign):
    return gm_client.get(reverse("applications", args=[campaign.public_id])).text


def photo():
    Image.new("RGB", (900, 900), "red").save(out := io.BytesIO(), "PNG")
    return SimpleUploadedFile("me.png", out.getvalue())


def test_back_and_a_correction_changes_the_one_application(client, campaign, link):
    form = choosing(campaign)
    [page] = {client.post(link, form | {"species": each}).url for each in ("Nran", "Narn")}
    assert campaign.applications.get().answers["species"] == "Narn"
    assert "Narn" in client.get(page).text


@pytest.mark.parametrize("correction", [{"name": "Cyd"}, {"player_name": "Sam Ode"}, {"key": "k" * 24}])
def test_one_that_shares_a_name_with_an_earlier_one_asks_which_is_meant(client, campaign, link, correction):
    form = choosing(campaign)
    page = client.post(link, form).url
    form |= correction | {"species": "Narn"}
    asked = client.post(link, form)
    assert (asked.status_code, f'formaction="{page}edit/"' in asked.text) == (409, True)
    assert client.post(f"{page}edit/", form | {"version": asked.context["similar"].version}).url == page
    assert names(campaign) == [(form["player_name"], form["name"])]


def test_both_can_be_kept(client, campaign, link):
    form = choosing(campaign)
    client.post(link, form)
    client.post(link, form | {"name": "Dee", "another": ""})
    assert names(campaign) == [("Sam", "Cy"), ("Sam", "Dee")]


def test_the_link_leads_only_its_own_browser_back_to_it(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign)).url
    link = opened(gm_client, campaign)
    assert (page in client.get(link).text, page in Client().get(link).text) == (True, False)
    answer(gm_client, campaign, player_name="Known only to GMs")
    assert (page in client.get(link).text, "Known only" in client.get(link).text) == (True, False)
    client.post(f"{page}forget/")
    assert page not in client.get(link).text


def test_after_a_price_rise_it_is_sent_back_corrected_and_approved(client, gm_client, campaign, link):
    story = campaign.details.create(name="Backstory", long=True, always_asked=True)
    chosen = choosing(campaign, Piloting=4, **{f"detail_{story.pk}": "Born on Mars"})
    page = client.post(link, chosen).url
    campaign.skill_prices = "2, 4, 6, 9, 12"
    campaign.save()
    assert all("1 XP too much" in text for text in (client.get(page).text, queue(gm_client, campaign)))

    assert "Sent back" in answer(gm_client, campaign, "send-back", note="Prices rose")
    assert not applications.waiting(campaign)
    assert all("Prices rose" in client.get(each).text for each in (page, f"{page}edit/"))
    # Revoking the link stops only new applications.
    applications.set_open(campaign, False)
    change(client, page, **{f"skill_{campaign.skills.get(name='Piloting').pk}": 3})
    assert applications.waiting(campaign).count() == 1

    answer(gm_client, campaign)
    assert levels(campaign, "Cy") == {"Piloting": 3}
    assert details(campaign.characters.get(name="Cy")) == {"Backstory": "Born on Mars"}
    assert campaign.applications.get().reply == ""


@pytest.mark.parametrize("verb", ["approve", "send-back", "decline"])
def test_a_gm_answers_only_what_they_read(client, gm_client, campaign, link, verb):
    page = client.post(link, choosing(campaign)).url
    read = campaign.applications.get().version
    change(client, page, species="Vorlon")
    assert "has just changed" in answer(gm_client, campaign, verb, version=read)
    assert applications.waiting(campaign).get().answers["species"] == "Vorlon"


def test_a_form_opened_before_it_was_sent_back_shows_the_note_first(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign)).url
    read = campaign.applications.get().version
    assert client.get(page, {"version": read}, headers={"HX-Request": "true"}).status_code == 204
    answer(gm_client, campaign, "send-back", note="No Vorlons")
    assert client.get(page, {"version": read}, headers={"HX-Request": "true"}).headers["HX-Refresh"]
    reply = change(client, page, species="Shadow", version=read)
    assert (reply.status_code, "No Vorlons" in reply.text, "Shadow" in reply.text) == (409, True, True)


def test_once_approved_it_cannot_be_changed_and_says_so(client, gm_client, campaign, link):
    form = choosing(campaign)
    page = client.post(link, form).url
    answer(gm_client, campaign)
    for address in (link, f"{page}edit/"):
        reply = client.post(address, form | {"species": "Drazi", "version": 2})
        assert (reply.status_code, "answered already" in reply.text, "Drazi" in reply.text) == (
            409,
            True,
            True,
        )
    assert "answered already" in client.post(f"{page}withdraw/", follow=True).text
    assert campaign.applications.get().answers == {}


def test_a_declined_applicant_can_go_back_and_apply_again(client, gm_client, campaign, link):
    form = choosing(campaign)
    client.post(link, form)
    answer(gm_client, campaign, "decline", note="Too soon")
    assert "waiting for a GM" in client.post(link, form | {"species": "Narn"}, follow=True).text


@pytest.mark.parametrize("verb", ["send-back", "decline", "withdraw"])
def test_a_late_repeat_of_the_first_form_undoes_nothing(client, gm_client, campaign, link, verb):
    form = choosing(campaign)
    page = client.post(link, form).url
    client.post(f"{page}withdraw/") if verb == "withdraw" else answer(gm_client, campaign, verb)
    assert "sent before" in client.post(link, form, follow=True).text
    assert not applications.waiting(campaign)


def test_withdrawing_deletes_it(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign)).url
    approval = reverse("approve-application", args=[campaign.public_id, campaign.applications.get().pk])
    assert "is withdrawn" in client.post(f"{page}withdraw/", follow=True).text
    assert not campaign.applications.exists()
    assert "has been withdrawn" in last_message(gm_client.post(approval))


def test_its_portrait_stays_through_a_change_and_passes_to_the_character(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign, photo=photo())).url
    change(client, page, species="Narn")
    jpeg = client.get(f"{page}portrait.jpg").content
    assert Image.open(io.BytesIO(jpeg)).size == (512, 512)
    for_gms = reverse("application-picture", args=[campaign.public_id, campaign.applications.get().pk])
    assert (for_gms in queue(gm_client, campaign), gm_client.get(for_gms).content) == (True, jpeg)
    assert page not in queue(gm_client, campaign)
    answer(gm_client, campaign)
    assert bytes(Portrait.objects.get(character__name="Cy", character__portrait_version__gt="").jpeg) == jpeg
    assert client.get(f"{page}portrait.jpg").status_code == 404


def test_its_portrait_can_be_removed_and_goes_with_a_decline(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign, photo=photo())).url
    change(client, page, remove_portrait="on")
    assert not campaign.applications.get().portrait
    assert "Choose the portrait again" in change(client, page, photo=photo(), name="").text
    change(client, page, photo=photo())
    answer(gm_client, campaign, "decline")
    assert not campaign.applications.get().portrait
