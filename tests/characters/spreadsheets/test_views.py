import re
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.catalogue import samples
from characters.spreadsheets import views
from characters.spreadsheets.planning import planner
from characters.spreadsheets.problems import MAX_BYTES
from characters.spreadsheets.saving import applying
from tests.characters.spreadsheets.helpers import imported, sample
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory


def url(name, campaign):
    return reverse(name, args=[campaign.public_id])


@pytest.fixture
def send(gm_client, campaign):
    def send(roster, **fields):
        source = (
            {"pasted": roster} if isinstance(roster, str) else {"file": SimpleUploadedFile("r.csv", roster)}
        )
        return gm_client.post(url("import", campaign), source | fields, headers={"HX-Request": "true"})

    return send


def fingerprint_in(response):
    return re.search(r'name="apply" value="(\w+)"', response.text)[1]


def as_sent(response, **changes):
    """The answers that a browser sends, with the option chosen that has this text beside each label."""
    sent = []
    for label, options in re.findall(
        r"<label for=.*?<bdi>(.*?)</bdi>.*?<select(.*?)</select>", response.text, re.S
    ):
        wanted = f"[^>]*>{changes[label]}<" if label in changes else " selected"
        sent.append(re.search(rf'<option value="([^"]*)"{wanted}', options)[1])
    return sent


def test_one_press_imports_into_an_empty_campaign_and_the_next_step_is_offered(send, gm_client, campaign, gm):
    seen = send(sample("roster"))
    assert "From the sample: Ranged, damage 2" in seen.text
    assert not campaign.characters.exists()

    done = send(sample("roster"), answer=as_sent(seen), apply=fingerprint_in(seen))
    assert campaign.characters.count() == 8
    assert campaign.characters.first().xp_lines.get().by == gm
    page = gm_client.get(done["HX-Redirect"]).text
    assert "Imported: 8 new" in page
    assert re.search(rf'href="{url("characters", campaign)}">\s*See the characters', page)
    assert "Start a session with" in page
    assert "There is nothing to import." in send(sample("roster")).text


def test_pasted_cells_with_a_column_put_into_the_notes(send, campaign):
    cells = "\tName\tDrink\n\t<b>Bo</b>\t<i>Tea</i>"
    first = send(cells)
    assert re.search(r"This column is left out:\s*<bdi>Drink", first.text)
    seen = send(cells, answer=as_sent(first, Drink="Add it to the GM notes"))
    assert "<b>Bo" not in seen.text
    assert "<i>Tea" not in seen.text
    send(cells, answer=as_sent(seen), apply=fingerprint_in(seen))
    assert campaign.characters.get(name="<b>Bo</b>").gm_notes == "[Drink] <i>Tea</i>"


def test_what_the_gm_left_as_it_was_is_not_remembered_as_an_answer(send, campaign):
    cells = "Name,Drink,Skills\nBo,Tea,Baking 1"
    seen = send(cells)
    send(cells, answer=as_sent(seen), apply=fingerprint_in(seen))
    campaign.refresh_from_db()
    assert (campaign.characters.count(), campaign.import_answers) == (1, {})


def test_a_refusal_lists_a_few_rows(send):
    text = send("Name,Health\n" + "".join(f"C{n},bad {n}\n" for n in range(400))).text
    assert (text.count("is not a whole number"), "There are 390 more." in text) == (10, True)
    text = send("Name,Health\n" + "".join(f"C{n},bad\n" for n in range(400))).text
    assert "Rows 2, 3, 4, 5, 6 and 395 more, column Health" in text


def test_a_stale_preview_is_shown_again(send, campaign):
    bo = CharacterFactory(campaign=campaign, name="Bo", health=4)
    seen = send("Name,Health\nBo,5")
    campaign.characters.update(health=9)
    again = send("Name,Health\nBo,5", apply=fingerprint_in(seen))
    bo.refresh_from_db()
    assert (again.status_code, bo.health) == (409, 9)
    assert "<s><bdi>9</bdi></s>" in again.text
    send("Name,Health\nBo,5", apply=fingerprint_in(again))
    bo.refresh_from_db()
    assert bo.health == 5


def test_only_the_roster_that_was_seen_is_applied_and_only_once(send, campaign):
    fingerprint = fingerprint_in(send("Name,XP\nBo,3"))
    assert send("Name,XP\nBo,30", apply=fingerprint).status_code == 409
    assert [send("Name,XP\nBo,3", apply=fingerprint).status_code for _ in range(2)] == [200, 409]
    assert campaign.characters.get().xp_lines.get().amount == 3


def test_an_edit_just_before_the_lock_is_taken_makes_the_preview_stale(send, campaign):
    apply = applying.apply_plan

    def beaten_to_it(plan, by):
        CharacterFactory(campaign=campaign, name="Bo")
        apply(plan, by)

    fingerprint = fingerprint_in(send("Name\nBo"))
    with mock.patch.object(applying, "apply_plan", beaten_to_it):
        response = send("Name\nBo", apply=fingerprint)
    assert response.status_code == 409
    assert "0 new, 0 changed, 1 the same" in response.text


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("", "Choose a file"),
        (b"", "empty"),
        (b"x" * (MAX_BYTES + 1), "10 MB"),
    ],
    ids=["nothing", "empty", "too large"],
)
def test_a_refusal_says_why(send, roster, message):
    response = send(roster)
    assert response.status_code == 422
    assert message in response.text


def test_progress_is_told_to_the_importing_gm_alone(send, gm_client, colleague, campaign):
    make_plan, heard = planner.make_plan, []

    def watched(*arguments):
        plan = make_plan(*arguments)
        heard.extend(
            c.get(url("import-progress", campaign)).json() for c in (gm_client, signed_in(colleague))
        )
        return plan

    with mock.patch.object(views, "make_plan", watched):
        send("Name\n" + "".join(f"C{n}\n" for n in range(250)))
    assert heard == [{"text": "Checked 200 of 250 rows…", "fraction": 0.8}, {}]
    assert gm_client.get(url("import-progress", campaign)).json() == {}


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_the_export_and_the_template_can_be_imported(send, gm_client, campaign, file_format):
    samples.stock(campaign)
    imported(campaign, sample("roster"))
    exported, template = (
        gm_client.get(url(name, campaign), {"format": file_format}) for name in ("export", "import-template")
    )
    assert re.search(
        rf"Meridian Station characters [\d-]{{10}}\.{file_format}", exported["Content-Disposition"]
    )
    assert "0 new, 0 changed, 8 the same" in send(exported.content).text
    assert "no characters below the header" in send(template.content).text


def test_the_export_page(gm_client, campaign):
    assert "no characters to export" in gm_client.get(url("export", campaign)).text
    CharacterFactory(campaign=campaign)
    assert "?format=xlsx" in gm_client.get(url("export", campaign)).text
    assert gm_client.get(url("export", campaign), {"format": "pdf"}).status_code == 404


@pytest.mark.parametrize("name", ["import", "import-progress", "import-template", "export"])
def test_only_the_campaigns_gms_get_in(client, outsider, campaign, name):
    assert client.get(url(name, campaign)).status_code == 302
    assert signed_in(outsider).get(url(name, campaign), {"format": "csv"}).status_code == 404
