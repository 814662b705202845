"""What a saved sheet holds, and what it must not."""

import re
from base64 import b64decode
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import lxml.html
import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from characters.models import Campaign
from characters.players import player_links
from characters.sheets.portraits import images
from characters.xp import ledger
from resolution import clock
from resolution.models import Delivery, Message
from resolution.pages.saved_sheet import pictures
from resolution.pages.saved_sheet.archive import UnbufferedResponse
from tests.resolution.support.club import parts_in, photo
from tests.resolution.support.evening import words
from tests.resolution.support.month import text_of
from tests.resolution.support.stored_session import phone_of
from tests.support.factories import CharacterFactory, PlayerFactory


def saved(month, name="Ana"):
    return month.phones[name].get(month.url("phone-save"))


def everyones(month):
    with ZipFile(BytesIO(month.client.get(month.url("export-sheets")).getvalue())) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def both_copies(month, name="Ana"):
    """The source of the file that the player saves, and of the one that a GM gets for them."""
    [from_gm] = (text for file, text in everyones(month).items() if name in file)
    return saved(month, name).text + from_gm


def send(month, title, *to, **fields):
    handout = month.write(title, *to, **fields)
    month.post("send-handout", handout.pk, **month.to(*to))
    return handout


def publish_recap(month, title, *to):
    month.post("publish-recap", month.session.number, **month.handout_data(title, *to))
    if to:
        month.post("send-handout", month.campaign.handouts.get(title=title).pk, **month.to(*to))


def give_to_ana(month, name):
    month.campaign.characters.filter(name=name).update(player=month.player("Ana"))


def picture_sizes(response):
    sources = lxml.html.fromstring(response.text).xpath("//img/@src")
    return [Image.open(BytesIO(b64decode(each.partition(",")[2], validate=True))).size for each in sources]


@pytest.fixture
def new_years_eve(monkeypatch, month):
    Campaign.objects.update(time_zone="Pacific/Auckland")
    monkeypatch.setattr(clock, "now", lambda: datetime(2040, 12, 31, 20, 30, tzinfo=UTC))


# What it holds


def test_the_phone_links_to_a_download_dated_on_the_campaigns_clock(month, new_years_eve):
    assert f'href="{month.url("phone-save")}" download' in month.phones["Ana"].get(month.url("phone")).text
    file = saved(month)
    assert file["Content-Disposition"] == 'attachment; filename="2041-01-01 Ana.html"'
    assert "Saved on Tuesday 1 January 2041, 09:30 (Pacific/Auckland)." in words(file)


def test_it_has_each_of_their_sheets_with_xp_and_prices(month):
    give_to_ana(month, "Bo")
    Campaign.objects.update(skill_prices="3, 7, 11")
    ledger.award([month.rows["Ana"]], 9, "test", "Good play", None)
    file = saved(month)
    ana, bo = text_of(file, ".character")
    for expected in ("Ranged 2", "Rifle", "Key × 1", "9 XP to spend", "Good play"):
        assert expected in ana
    assert "Ranged 3 Needs 2 more XP. 11 XP" in ana
    assert ("Hunch" in bo, "0 XP to spend" in bo, "Cy" in words(file)) == (True, True, False)
    ids = lxml.html.fromstring(file.text).xpath("//@id")
    assert len(ids) == len(set(ids))


def test_in_a_session_it_is_the_sheet_in_play_with_no_buttons(month):
    Campaign.objects.update(self_service=True)
    month.start()
    month.tap("adjust", target="Ana", amount=-1)
    assert "Give…" in month.sheet("Ana")
    file = saved(month)
    assert text_of(file, ".health") == text_of(month.phones["Ana"].get(month.url("phone")), ".health")
    assert (text_of(file, "button, form"), "during session 3" in words(file)) == ([], True)


def test_a_traveller_has_no_xp(ship):
    phone = phone_of(player_links.ensure_player(ship.table.characters["Orla"]))
    [sheet] = text_of(phone.get(ship.url("phone-save")), "main")
    assert ("UPP 777B77" in sheet, "Engineer" in sheet, "XP" in sheet) == (True, True, False)


def test_a_player_with_no_character_gets_a_file_that_says_so(month):
    phone = phone_of(PlayerFactory(campaign=month.campaign))
    assert text_of(phone.get(month.url("phone-save")), "h1") == ["No character yet"]


def test_the_last_recap_leads_although_nobody_could_open_it(month):
    publish_recap(month, "First night", "everyone")
    month.start()
    month.end()
    publish_recap(month, "Second night", "everyone")
    send(month, "Letter", "Ana")
    month.start()
    file = saved(month)
    assert text_of(file, "#recap .written") == ["Text of Second night"]
    assert text_of(file, "#handouts h2") == ["Letter", "First night"]


def test_a_handout_is_there_once_with_the_parts_that_their_characters_read(month):
    table = month.table
    parts = [
        {"needs": f"skill:{table.skills['Medicine'].pk}", "level": 2, "text": "A pulse"},
        {"needs": f"merit:{table.merits['Hunch'].pk}", "text": "A bad feeling"},
    ]
    send(month, "Crate", "everyone", parts=parts)
    assert parts_in(both_copies(month, "Ana")) == {"Text of Crate", "A pulse"}
    assert parts_in(both_copies(month, "Bo")) == {"Text of Crate", "A bad feeling"}
    assert parts_in(both_copies(month, "Cy")) == {"Text of Crate"}
    give_to_ana(month, "Bo")
    [handout] = text_of(saved(month), "#handouts article")
    assert ("Ana and Bo" in handout, len(parts_in(handout))) == (True, 3)


def test_downtimes_have_their_questions_and_an_answer_only_once_it_is_released(month):
    month.open_downtime("Where?", "Why?")
    month.type("Ana", "The hold")
    month.type("Bo", "Bo’s plan")
    month.answer("Ana", answer="You find a key", note="Private note", xp=2)
    assert "Where? The hold Why? Nothing yet" in words(saved(month))
    assert not re.search(r"You find|Private note|Bo’s plan|\+2 XP", both_copies(month))
    month.release_all()
    assert "You find a key +2 XP" in words(saved(month))
    assert not re.search("Private note|Bo’s plan", both_copies(month))


def test_pictures_are_inside_it_and_the_older_are_smaller_once_they_are_many(month, monkeypatch):
    images.store(month.rows["Ana"], images.shrink(photo((50, 50))))
    older = send(month, "Map", "Ana", picture=photo())
    send(month, "Chart", "Ana", picture=photo())
    send(month, "Not hers", "Bo", picture=photo((9, 9)))
    assert picture_sizes(saved(month)) == [(50, 50), (1400, 700), (1400, 700)]
    monkeypatch.setattr(pictures, "FULL_SIZE_BYTES", len(older.picture.jpeg))
    assert picture_sizes(saved(month)) == [(50, 50), (1400, 700), (700, 350)]


def test_text_stays_text(month):
    markup = '<img src=x> id="kept" src="handout-9" </style>'
    month.campaign.characters.filter(name="Ana").update(name=markup)
    Campaign.objects.update(name=markup)
    send(month, markup, "Ana")
    file = saved(month)
    assert text_of(file, ".character h1, #handouts h2, #saved b") == [markup] * 3
    assert text_of(file, "img") == []


# What it must not hold


@pytest.mark.parametrize("in_session", [True, False])
def test_no_hidden_condition(month, in_session):
    month.start()
    month.tap("condition", target="Ana", name="Limp", visible="on")
    month.tap("condition", target="Ana", name="Poisoned", visible="")
    if not in_session:
        month.end()
        for name, visible in (("Limp", True), ("Poisoned", False)):
            month.rows["Ana"].conditions.get_or_create(name=name, visible=visible)
    assert set(re.findall("Limp|Poisoned", both_copies(month))) == {"Limp"}


def test_no_gm_note_plot_field_for_gms_or_field_about_the_player(month):
    add = month.campaign.details.create
    story, fate = add(name="Story", seen_by="player", long=True), add(name="Secret fate")
    diet, risk = add(name="Diet", about="player", seen_by="player"), add(name="Secret risk", about="player")
    values = {story.key: "Born far away. " * 50, fate.key: "Secret spy"}
    month.campaign.characters.update(gm_notes="Secret note", details=values)
    month.campaign.players.update(details={diet.key: "Vegan", risk.key: "Secret worry"})
    month.add_plot("Secret plot", Ana="Secret part")
    assert set(re.findall("Secret|Vegan|Born far", both_copies(month))) == {"Born far"}
    assert text_of(saved(month), "details") == []


def test_nothing_that_is_unsent_taken_back_struck_or_for_another(month):
    publish_recap(month, "Secret recap")
    month.write("Secret draft", "Ana")
    send(month, "Secret of Bo", "Bo")
    send(month, "Secret mistake", "Ana")
    month.post("take-back", Message.objects.first().pk)
    month.start()
    month.tap("tell", who=["Ana"], text="Secret slip")
    month.undo()
    month.tap("tell", who=["Ana"], text="Hello")
    assert set(re.findall("Secret|Hello", both_copies(month))) == {"Hello"}


def test_only_their_own_replies(month):
    month.post("send-message", text="Hello", **month.to("Ana", "Bo"))
    for name in ("Ana", "Bo"):
        address = month.url("phone-message", Delivery.objects.get(character=month.rows[name]).pk)
        month.phones[name].post(address, {"text": f"Reply of {name}", "key": name * 16})
    give_to_ana(month, "Bo")
    assert set(re.findall(r"Reply of \w+", both_copies(month))) == {"Reply of Ana"}


def test_a_warning_is_only_announced_until_it_is_opened(month):
    send(month, "Reactor", "Ana", warning="on", picture=photo((9, 9)))
    assert text_of(saved(month), "#handouts h2") == ["A warning from the GMs"]
    assert not re.search("Reactor|<img", both_copies(month))
    month.reads("Ana")
    assert "Text of Reactor Your character could die." in words(saved(month))


def test_an_unopened_warning_lends_no_part_to_another_characters_copy(month):
    part = {"needs": f"skill:{month.table.skills['Medicine'].pk}", "level": 2, "text": "A pulse"}
    handout = send(month, "Crate", "Ana", parts=[part])
    month.campaign.messages.update(warning=True)
    month.post("send-handout", handout.pk, **month.to("Bo"))
    give_to_ana(month, "Bo")
    assert parts_in(both_copies(month)) == {"Text of Crate"}


def test_no_link_code_or_script(month):
    tag = send(month, "Tag", "Ana", picture=photo((9, 9)))
    month.post("switch-tag", tag.pk, on="")
    tag.refresh_from_db()
    month.open_downtime("Where?")
    month.start()
    campaign, player, source = month.campaign, month.player("Ana"), both_copies(month)
    codes = [player.token, player.code, player.phones.get().token, tag.tag_code, tag.typed_code]
    codes += [campaign.public_id, campaign.wall_token]
    assert [code for code in codes if code in source] == []
    assert not re.search(r'href=|<script|<form|<link|hx-|url\(|@import|://|src="(?!data:)', source)
    assert "default-src 'none'" in source


def test_saving_writes_nothing(month):
    send(month, "Letter", "Ana")
    month.open_downtime("Where?")
    CharacterFactory(campaign=month.campaign)
    with CaptureQueriesContext(connection) as queries:
        both_copies(month)
    # On PostgreSQL, iterator() wraps its query in a cursor.
    statements = (re.sub(r"^DECLARE .*? FOR ", "", query["sql"]) for query in queries)
    assert {statement.split()[0] for statement in statements} == {"SELECT"}


# Everyone's


def test_a_gm_gets_the_very_file_that_each_player_would_in_the_campaigns_words(month, new_years_eve):
    Campaign.objects.update(medlab_word="infirmary")
    send(month, "Letter", "everyone")
    month.start()
    month.tap("adjust", target="Ana", amount=-2)
    month.tap("admit", target="Ana", by="Bo")
    files = everyones(month)
    assert files == {f"2041-01-01 {name}.html": saved(month, name).text for name in month.phones}
    assert "medlab" not in files["2041-01-01 Ana.html"]


def test_file_names_are_safe_and_distinct(month, new_years_eve):
    for name, player in (("Ana", "../Sam"), ("Bo", "..\\sam"), ("Cy", "李:" * 40)):
        month.campaign.players.filter(characters=month.rows[name]).update(name=player)
    for name, new in (("Ana", "Kit?"), ("Bo", "Kit*")):
        month.campaign.characters.filter(name=name).update(name=new)
    PlayerFactory(campaign=month.campaign, name="No character")
    assert sorted(name.casefold() for name in everyones(month)) == [
        "2041-01-01 .. sam - kit (2).html",
        "2041-01-01 .. sam - kit.html",
        f"2041-01-01 {' '.join('李' * 40)}.html",
    ]


def test_with_no_players_a_gm_is_told_what_to_do(month):
    month.campaign.characters.update(player=None)
    assert "No character has a player yet" in words(month.client.get(month.url("export-sheets"), follow=True))


def test_only_a_gm_is_offered_everyones(month):
    assert [len(text_of(month.page(page), "#saved-sheets")) for page in ("export", "print")] == [1, 1]
    assert text_of(month.crew("marshal").get(month.url("print")), "#saved-sheets") == []


def test_the_server_sends_each_part_before_it_makes_the_next():
    parts = iter([b"first", b"second"])

    async def first_part():
        return await anext(aiter(UnbufferedResponse(parts)))

    assert (async_to_sync(first_part)(), list(parts)) == (b"first", [b"second"])
