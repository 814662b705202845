"""The desk's layout, and what a phone keeps in reach."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import PHONE

pytestmark = pytest.mark.slow

SIX = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay"]
CAST = "characters.Pilot.skills = { Piloting = 3 }\n" + "\n".join(f"characters.{name} = {{}}" for name in SIX)
SCROLLS_SIDEWAYS = """[...document.querySelectorAll("body *:not(input, select)")]
  .filter(box => box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX))
  .map(box => box.id || box.className)"""


def deal_into_factions(devices, count):
    devices.server.python(f"""
        from characters.catalogue import factions
        from characters.campaigns.edits import after_edit
        from characters.models import Campaign
        campaign = Campaign.objects.get(public_id={devices.campaign_id!r})
        for character in campaign.characters.all():
            character.faction = factions.get_or_create(campaign, f"Guild{{character.number % {count}}}")
            character.save()
        after_edit(campaign, None)
    """)


def ask(gm, names, target):
    gm.press("Ask for a roll", gm.page)
    gm.panel.locator("[name=skill]").select_option(label="Piloting")
    gm.panel.locator("[name=against]").fill(str(target))
    for name in names:
        gm.pick(name)
    gm.press("Ask them")


def test_sixty_four_characters_fit_the_desk_with_their_headings(devices):
    devices.set_up("\n".join(f'characters."Character {n} {"W" * 40}" = {{ health = 20 }}' for n in range(64)))
    deal_into_factions(devices, 9)
    page = devices.gm().page
    expect(page.locator(".tile")).to_have_count(64)
    expect(page.locator(".group:not(.continued) h2")).to_have_count(9)
    for column in page.locator("#roster .column").all():
        expect(column.locator(".tile").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 900
    assert devices.gm(size=PHONE).page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("width", "side_by_side"), [(1440, 4), (1280, 3), (800, 4), (360, 2)])
def test_a_small_cast_in_many_factions_uses_the_rosters_width(devices, width, side_by_side):
    devices.set_up(CAST)
    deal_into_factions(devices, 7)
    tiles = devices.gm(size=(width, 740)).page.locator(".tile")
    expect(tiles.last).to_be_in_viewport(ratio=1)
    assert len({tile.bounding_box()["x"] for tile in tiles.all()}) == side_by_side


def test_search_finds_skills_conditions_and_factions(devices):
    devices.set_up(CAST)
    deal_into_factions(devices, 7)
    gm = devices.gm()
    gm.pick("Bo")
    gm.press("Condition")
    gm.panel.locator("[name=name]").fill("Poisoned")
    gm.tap(gm.panel.locator("button.primary"))
    for words, name in (("piloting", "Pilot"), ("poison", "Bo"), ("guild2", "Ana")):
        gm.page.get_by_role("searchbox").first.fill(words)
        expect(gm.page.locator(".tile:visible .name")).to_have_text([name])


def test_after_asking_six_the_rest_are_rolled_for_and_the_failures_damaged(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(), devices.phone("Ana")
    ask(gm, SIX, 12)
    phone.locator("#asked .face[value='1']").click()
    expect(gm.alerts).to_contain_text("1 of 6 has rolled")
    with gm.budget(1):
        gm.press("Roll for the rest", gm.alerts)
    expect(gm.alerts).to_contain_text("6 of 6 have rolled")
    failed = gm.panel.locator("#answers li", has_text="failure").count()
    with gm.budget(2):
        gm.press("Damage those who failed", gm.alerts)
        gm.press("Deal the damage")
    gm.expect_health("Ana", 3)
    expect(gm.page.locator(".tile[title*='Health 3 of']")).to_have_count(failed)
    expect(gm.alerts).to_contain_text("Nothing needs a GM")


def test_a_gms_phone_reaches_every_tool_and_alert_without_a_swipe(devices):
    devices.set_up(CAST)
    desk, gm = devices.gm(), devices.gm(size=PHONE)
    ask(desk, ["Ana"], 6)
    desk.press("Hazard", desk.page)
    for name in ("Bo", "Cy", "Dee"):
        desk.pick(name)
    desk.panel.locator("[name=amount]").fill("9")
    desk.press("Deal the damage")
    expect(gm.page.locator("#alert-count")).to_contain_text("4")
    for opener, parts in ((".all-alerts", "#alerts .alert"), (".tools summary", ".tools :is(button, a)")):
        gm.page.locator(opener).click()
        assert gm.page.evaluate(SCROLLS_SIDEWAYS) == []
        assert gm.page.locator(parts).count() >= 4
        for part in gm.page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.99)
        gm.page.keyboard.press("Escape")


def test_a_tall_portrait_is_cropped_to_its_head(devices):
    devices.set_up(CAST)
    devices.server.python(f"""
        import io
        from PIL import Image
        from characters.models import Character
        from characters.sheets.portraits import images
        picture = Image.new("RGB", (200, 512), "blue")
        picture.paste("red", (0, 0, 200, 60))
        picture.save(out := io.BytesIO(), "JPEG")
        ana = Character.objects.get(campaign__public_id={devices.campaign_id!r}, name="Ana")
        images.store(ana, out.getvalue())
    """)
    card = devices.gm("print/pack/?parts=cards").page.locator(".player-card header img")
    for picture in (devices.phone("Ana").locator("img.avatar"), card):
        expect(picture).to_have_js_property("naturalWidth", 200)
        shown = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
        assert shown.getpixel((shown.width // 2, shown.height // 8))[0] > 200
