"""A prop that is a web page, on another origin."""

import pytest

pytestmark = pytest.mark.slow

SCRIPT = """async ([api, token]) => {
  const headers = {
    Authorization: `Bearer ${token}`, "Content-Type": "application/json", "Idempotency-Key": "one",
  };
  const call = async (route, more) => (await fetch(api + route, { headers, ...more })).json();
  const [ana] = await call("characters");
  const { next, version } = await call("entries");
  const waiting = call(`entries?after=${next}&wait=60`);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await call("actions/hazard", { method: "POST", body: JSON.stringify({ victims: [ana.id] }) });
  const never = new Promise((resolve) => setTimeout(resolve, 20000, { version }));
  const woken = await Promise.race([waiting, never]);
  const withCookies = await call("characters", { credentials: "include" }).catch(() => "refused");
  return [woken.version !== version, (await call("characters"))[0].health, withCookies];
}"""


def test_a_page_with_a_public_token_acts_and_hears_of_health(devices):
    devices.set_up("characters.Ana = {}")
    token = devices.server.python(f"""
        from characters.models import Campaign, Prop
        campaign = Campaign.objects.get(public_id={devices.campaign_id!r})
        maker = campaign.members.first().user
        print(Prop(campaign=campaign, name="Reactor", made_by=maker, actions=["hazard"]).issue())
    """).strip()
    page = devices.screen(bypass_csp=True)
    page.goto(f"http://127.0.0.1:{devices.server.port}/health/")
    assert page.evaluate(SCRIPT, [f"{devices.url}/api/v1/", token]) == [True, 3, "refused"]
