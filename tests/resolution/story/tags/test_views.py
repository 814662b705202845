from django.test import Client

from resolution.models import Message
from resolution.narration import gm
from resolution.story.tags import finding
from tests.resolution.support.club import parts_in


def test_a_tag_reads_as_the_character_would_and_the_log_shows_who_found_it(club, crate):
    assert parts_in(club.scan("Ana", crate.tag_code)) == {"Text of Crate", "A pulse", "It opens"}
    assert gm.sentence(club.timeline.entries[-1]) == "Ana finds a tag: Crate"
    assert parts_in(club.scan("Bo", f" {crate.typed_code.lower()}")) == {"Text of Crate", "A bad feeling"}
    page = club.scan("Cy", crate.tag_code)
    assert (parts_in(page), "Medicine" in page, "Key" in page) == ({"Text of Crate"}, False, False)


def test_a_second_look_adds_to_the_first_and_is_logged_once(club, crate):
    club.scan("Ana", crate.tag_code)
    club.scan("Cy", crate.tag_code)
    club.tap("give-item", by="Ana", target="Cy", item="Key", count=1)
    revision = club.timeline.revision
    assert "It opens" not in club.reads("Cy")
    assert "It opens" in club.scan("Cy", crate.tag_code)
    assert "It opens" in club.scan("Ana", crate.tag_code)
    assert (club.timeline.revision, Message.objects.count()) == (revision, 2)


def test_a_tag_that_is_off_reads_as_one_that_never_was(club, crate):
    assert "Found a tag?" in club.sheet("Ana")
    club.post("switch-tag", crate.pk)
    assert club.scan("Ana", crate.tag_code) == club.scan("Ana", "NEVERWAS")
    assert "Found a tag?" not in club.sheet("Ana")
    club.post("switch-tag", crate.pk, on="")
    assert "Text of Crate" in club.scan("Ana", crate.tag_code)


def test_a_phone_that_is_no_players_learns_nothing(club, crate):
    def seen(code):
        address = club.url("phone-tag")
        return [
            (r.status_code, r.text)
            for r in (Client().get(address, {"code": code}), Client().post(address, {"code": code}))
        ]

    assert seen(crate.tag_code) == seen("NEVERWAS")
    assert club.phones["Ana"].get(club.url("phone-tag"), {"code": crate.tag_code}).status_code == 200
    assert not Message.objects.exists()


def test_only_a_conscious_character_in_the_session_can_look(club, crate):
    club.tap("adjust", target="Ana", amount=-9)
    club.tap("leave", target="Bo")
    assert "can’t read it" in club.scan("Ana", crate.tag_code)
    assert "not in tonight’s session" in club.scan("Bo", crate.tag_code)
    as_ana = {"code": crate.tag_code, "character": club.rows["Ana"].pk}
    assert club.phones["Cy"].post(club.url("phone-tag"), as_ana).status_code == 422
    assert not Message.objects.exists()
    club.end()
    assert "A bad feeling" in club.scan("Bo", crate.tag_code)


def test_guessing_codes_is_slow(club, crate):
    for _ in range(finding.WRONG_CODES_A_MINUTE):
        club.scan("Ana", "GUESS")
    assert "too many tries" in club.scan("Ana", crate.tag_code)
    assert "Text of Crate" in club.scan("Bo", crate.tag_code)
