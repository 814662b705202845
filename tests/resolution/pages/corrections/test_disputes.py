import pytest

from resolution.journal import journal
from resolution.play.attacks import rules
from tests.resolution.engine.test_disputes import without_criticals
from tests.resolution.support.evening import end, hidden_value, words


@pytest.fixture
def upgraded(evening, monkeypatch):
    """Zoë was killed after a critical hit, which now does one damage less."""
    evening.tap("adjust", target="Zoë", amount=-1)
    evening.tap("attack", by="Ana", target="Zoë", weapon="Pistol", die=10)
    evening.tap("declare", by="Ana", target="Zoë")
    evening.tap("confirm", target="Zoë")
    assert "Rules changed" not in words(evening.page("desk"))
    monkeypatch.setattr(rules, "damage_dealt", without_criticals)
    journal.clear_cache()
    return evening


def test_every_page_of_a_gm_says_so_and_the_log_marks_each_entry(upgraded):
    for route in ("desk", "door", "characters"):
        page = upgraded.page(route)
        assert "Rules changed 3 entries differ" in words(page)
        assert "Nothing needs a GM" not in words(page)
        assert "entries/4/rejudge/" in page.text
    log = words(upgraded.page("log"))
    assert "Zoë dies. This version’s rules refuse it, so it has no effect. There is no open kill" in log
    assert "By this version’s rules: Ana critically hits Zoë with Pistol for 2." in log


def test_a_gm_reads_exactly_what_differs_and_accepts_it(upgraded):
    panel = upgraded.open("entries/4/rejudge")
    assert "Zoë · conscious · Health 1 of 4" in words(panel)
    stored, now = words(panel).split("By this version’s rules:")
    assert ("Zoë: Health 3 → 0." in stored, "Zoë: Health 3 → 1." in now) == (True, True)
    upgraded.tap("entries/4/rejudge", previewed=hidden_value(panel, "previewed"))
    journal.clear_cache()
    log = words(upgraded.page("log"))
    assert [said for said in ("Rules changed", "Zoë dies", "version’s rules refuse") if said in log] == []
    late = upgraded.tap("entries/4/rejudge", client=upgraded.colleague, status=409)
    assert "dealt with already" in words(late)


def test_ending_the_session_warns_and_then_accepts(upgraded):
    assert "Ending the session accepts them" in words(upgraded.page("end-session", 1))
    end(upgraded)
    journal.clear_cache()
    assert "dies" not in words(upgraded.page("recap", 1))
    assert not upgraded.campaign.characters.get(name="Zoë").dead
