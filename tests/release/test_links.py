"""Links and codes that the release printed, and the downloads that its manual describes."""

import csv
import io
import re

import pytest

from tests.support.server import submit

pytestmark = pytest.mark.slow

LOG_COLUMNS = (
    "Entry,Time,Entered by,Characters,What happened,Details,Consequences,Secret,Stands,"
    "Correction,As first entered"
)


def test_a_card_opens_the_sheet_and_then_a_tag_is_found(server, links):
    phone = server.client()
    assert "Neve Tarrant" in phone.get(links["player"]).text
    form = phone.get(links["tag"]).text
    path, code = links["tag"].split("?code=")
    assert code in form
    character = re.search(r'name="character" value="(\d+)"', form)[1]
    assert "A dented crate" in submit(phone, path, {"code": code, "character": character}).text


def test_a_short_code_opens_the_sheet(server, links):
    phone, code = server.client(), links["short code"].lower()
    page = phone.get("/code").url.path
    assert "Neve Tarrant" in submit(phone, page, {"code": f"{code[:4]} - {code[4:]}"}).text


@pytest.mark.parametrize(("link", "text"), [("wall", "Reactor coolant fails"), ("join", "Meridian Station")])
def test_a_link_opens_with_no_sign_in(server, links, link, text):
    reply = server.client().get(links[link])
    assert (reply.url.path, text in reply.text) == (links[link], True)


@pytest.mark.parametrize(("link", "status"), [("player", 302), ("wall", 200)])
def test_from_the_network_an_old_link_leads_to_https_as_the_changelog_says(server, links, link, status):
    phone, network = server.client(), {"Host": "desk.lan"}
    assert (
        f'data-origin="https://desk.lan:{server.https_port}"' in phone.get(links[link], headers=network).text
    )
    reply = phone.get(server.https_url + links[link], headers=network, follow_redirects=False)
    assert reply.status_code == status


def test_an_invitation_keeps_its_path(gm_browser, links):
    """One lasts a week, so the release's own would have expired."""
    page = submit(gm_browser, f"{links['desk']}gms/", {"role": "gm"}).text
    assert gm_browser.get(re.search(r"/join/[\w-]+/", page)[0]).status_code == 200


def test_the_log_and_the_mail_merge_have_their_columns(gm_browser, links):
    def rows(path):
        text = gm_browser.get(links["desk"] + path).raise_for_status().content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))

    assert ",".join(rows("sessions/1/export/?format=csv")[0]) == LOG_COLUMNS
    header, *players = rows("export/links/?format=csv")
    assert header == ["Player", "Characters", "Link"]
    assert [row for row in players if row[1] == "Neve Tarrant" and row[2].endswith(links["player"])]
