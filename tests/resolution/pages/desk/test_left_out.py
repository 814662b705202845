from tests.resolution.support.month import text_of


def left_out(club):
    return text_of(club.page("left-out"), "[data-left-out] bdi")


def test_the_pcs_who_have_waited_longest_for_an_entry_or_a_message_come_first(club):
    club.tap("adjust", target="Bo", amount=-1)
    club.tap("tell", who=["Ana"], text="Look behind you")
    assert left_out(club) == ["Cy", "Bo", "Ana"]
    club.tap("tell", who=["Ana", "Bo", "Cy"], text="The lights fail")
    assert left_out(club) == ["Cy", "Bo", "Ana"]
    club.tap("note", target="Cy", text="Spoke well")
    assert left_out(club) == ["Bo", "Ana", "Cy"]
    club.undo()
    club.tap("leave", target="Bo")
    assert left_out(club) == ["Cy", "Ana"]
