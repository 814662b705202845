from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string


def test_a_campaigns_time_zone_ends_with_its_request(gm_client, campaign):
    campaign.time_zone = "Australia/Melbourne"
    campaign.save()
    timezone.deactivate()
    gm_client.get(reverse("gms", args=[campaign.public_id]))
    assert timezone.get_current_timezone_name() == "UTC"


def test_pages_allow_no_inline_or_foreign_script(db, client):
    for path in ("/sign-in/", "/no-such-page/"):
        policy = client.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_all_middleware_runs_in_one_call_on_a_thread():
    chain = [import_string(path) for path in settings.MIDDLEWARE]
    assert not getattr(chain[-1], "async_capable", False)
    assert all(getattr(link, "sync_capable", True) for link in chain)


def test_a_forms_address_that_is_opened_as_a_page_says_what_to_do(gm_client, campaign):
    reply = gm_client.get(reverse("stock-samples", args=[campaign.public_id]))
    assert (reply.status_code, reply["Allow"], "Nothing was changed." in reply.text) == (405, "POST", True)
