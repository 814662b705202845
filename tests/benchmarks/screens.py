"""What is measured in Chromium."""

from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import async_playwright

from tests.benchmarks import crowd
from tests.benchmarks.game import backstage
from tests.benchmarks.table import Row, p95
from tests.browser.conftest import NO_CHROMIUM, QUIET, find_chromium
from tests.browser.hall import DESK, PHONE

PHONES = 300
WARM_UP = 4

# As it crossed the wire, and with the modules that other modules import.
WEIGHT = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => /\\.(m?js|css)$/.test(new URL(name).pathname))
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""
# Both pages read the machine's one clock.
NOTE_CLICKS = """() => addEventListener("click", () => { window.clickedAt = Date.now(); }, true)"""
WATCH_HEALTH = """() => {
    const health = () => document.querySelector("#vitals .health").textContent, before = health();
    window.changedAt = new Promise((resolve, reject) => {
        setTimeout(reject, 30000, "The phone never changed.");
        new MutationObserver((_, observer) => {
            if (health() === before) return;
            observer.disconnect();
            resolve(Date.now());
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        path = find_chromium(playwright)
        assert path, NO_CHROMIUM
        yield await playwright.chromium.launch(executable_path=path, args=[*QUIET, "--no-proxy-server"])


async def _screen(browser, server, size, cookies):
    context = await browser.new_context(base_url=server.url, viewport={"width": size[0], "height": size[1]})
    await context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
    )
    return await context.new_page()


async def page_weight(server, usual, tenfold, effort):
    site, weights = backstage(server, "addresses", usual.id), {}
    async with chromium() as browser:
        page = await _screen(browser, server, DESK, site["cookies"])
        for path in site["paths"]:
            reply = await page.request.get(path, max_redirects=0)
            if reply.ok and (await reply.body()).lstrip().startswith(b"<!DOCTYPE"):
                await page.goto(path)
                weights[path] = await page.evaluate(WEIGHT)
    assert weights[usual.desk]
    assert weights[usual.phone]
    heaviest = max(weights.values()) / 1000
    result = f"{heaviest:.1f} kB, the most of {len(weights)} pages"
    return [Row("Script and style on any page but the admin, gzipped", result, "≤ 50 kB", heaviest <= 50)]


async def click_to_phone(server, usual, tenfold, effort):
    who, times = usual.free[1], []
    others = [other for other in usual.players if other != who]
    async with chromium() as browser, crowd.connected(server.port, usual, PHONES, others):
        desk = await _screen(browser, server, DESK, {"sessionid": usual.gms[0]["session"]})
        phone = await _screen(browser, server, PHONE, {"player": usual.players[who]["token"]})
        await desk.goto(f"{usual.desk}?who={who}")
        await phone.goto(usual.phone)
        await desk.evaluate(NOTE_CLICKS)
        for click in range(WARM_UP + effort.clicks):
            await phone.evaluate(WATCH_HEALTH)
            await desk.click(f"#panel [data-key='{'-+'[click % 2]}']")
            times.append(await phone.evaluate("changedAt") - await desk.evaluate("clickedAt"))
            await desk.wait_for_timeout(150)
    times = times[WARM_UP:]
    return [
        Row(
            "From a GM's click to the player's page, 300 phones, usual",
            f"p50 {median(times):.0f} ms, p95 {p95(times):.0f} ms",
            "reported; aim 40 and 75 ms",
        )
    ]
