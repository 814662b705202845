"""What the desk shows with nobody chosen, and between sessions."""

from tests.resolution.support.evening import words


def test_the_overview_lists_the_untreated_worst_first(evening):
    for name, amount in (("Ana", -1), ("Bo", -4), ("Thug", -1), ("Zoë", -1)):
        evening.tap("adjust", target=name, amount=amount)
    evening.tap("admit", by="Zoë", target="Ana")
    page = words(evening.page("desk"))
    assert "Waiting for care Bo Down Zoë 3/4 Thug 1/2" in page


def test_someone_being_killed_has_one_alert(evening):
    evening.tap("adjust", target="Bo", amount=-4)
    assert 'id="down-' in evening.page("desk").text
    evening.tap("declare", target="Bo", pick="Ana")
    page = evening.page("desk").text
    assert (page.count("Kill declared"), 'id="down-' in page) == (1, False)
