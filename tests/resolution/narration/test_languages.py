"""Entries are stored in no language, and are worded in whole sentences in the reader's."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real

from characters.campaigns import club_words
from characters.campaigns.club_words import ClubWords
from characters.common.text import format_thousands
from characters.models import Campaign
from characters.players import player_links
from resolution.engine.commands import Correction
from resolution.engine.refusals import Code, Refusal
from resolution.engine.replay.entries import Author
from resolution.engine.replay.previews import CorrectionPreview
from resolution.narration import differences, formatting, gm, player, refusals
from resolution.pages.corrections.words import kept_entries, struck_entries
from resolution.pages.log.rows import LogRow
from resolution.play.attacks.forms import AttackForm
from tests.resolution.support import example_entries, random_sessions
from tests.resolution.support import games as t
from tests.resolution.support.evening import words
from tests.resolution.support.stored_session import phone_of
from tests.simulation.pages import parse

# No other test uses these variants, so none can read this one's marks from a cache of wording.
WRITER, READER = "de-at", "fr-be"


@pytest.fixture(autouse=True)
def marked_languages(settings, monkeypatch):
    """Each translates "Fight" as "⟦de-at Fight⟧", and a message with a plural as "⟦de-at 3: …⟧"."""
    settings.LANGUAGES = [*settings.LANGUAGES, (WRITER, WRITER), (READER, READER)]
    for code in (WRITER, READER):
        catalogue = trans_real.translation(code)
        monkeypatch.setattr(
            catalogue, "gettext", lambda text, code=code: f"⟦{code} {text.split(chr(4))[-1]}⟧"
        )
        monkeypatch.setattr(
            catalogue, "ngettext", lambda _one, many, count, code=code: f"⟦{code} {count}: {many}⟧"
        )
    yield
    translation.deactivate()


def speak(evening, language):
    evening.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language


def start_fight(evening):
    evening.tap("start-fight", fighters=["Ana", "Thug"])
    return evening.timeline.revision


def sides(evening, fight):
    fighters = evening.state.fights[fight].fighters
    return {evening.state.figures[who].name: each.side for who, each in fighters.items()}


def test_entries_made_in_one_language_read_wholly_in_another(evening):
    speak(evening, WRITER)
    evening.tap("test", by="Ana", skill="Piloting", die=2)
    evening.tap("hazard", victims=["Bo"], amount=1)
    evening.tap("condition", target="Bo", name="Dazed")
    fight = start_fight(evening)
    evening.tap("improvise", in_fight=fight, name="Guard")
    evening.tap("join-fight", fight=fight, fighters=["Bo"], side=f"⟦{WRITER} PCs⟧")
    evening.tap("attack", by="Ana", target="Thug", die=9)
    evening.tap("end-round", fight=fight, round=1)
    assert "⟦" not in repr(evening.timeline.entries)
    assert sides(evening, fight) == {"Ana": "PCs", "Thug": "NPCs", "Guard": "NPCs", "Bo": "PCs"}

    speak(evening, READER)
    for page in (evening.page("log"), evening.page("fight", 1, fight), evening.page("forecast", 1, fight)):
        assert f"⟦{READER} PCs⟧" in page.text
        assert f"⟦{WRITER}" not in page.text


def test_a_side_that_already_has_the_readers_word_for_npcs_is_not_split(evening):
    fight, typed = start_fight(evening), f"⟦{WRITER} NPCs⟧"
    evening.tap("join-fight", fight=fight, fighters=["Thug"], side=typed)
    speak(evening, WRITER)
    evening.tap("improvise", in_fight=fight, name="Guard")
    assert sides(evening, fight) == {"Ana": "PCs", "Thug": typed, "Guard": typed}


def test_an_amendment_shows_a_standard_side_in_the_readers_language(evening):
    evening.tap("join-fight", fight=start_fight(evening), fighters=["Bo"], side="NPCs")
    speak(evening, READER)
    assert f'value="⟦{READER} NPCs⟧"' in evening.open(f"entries/{evening.timeline.revision}/amend").text


def test_a_warning_for_a_player_is_offered_in_the_campaigns_language(evening):
    evening.campaign.language = READER
    evening.campaign.save()
    speak(evening, WRITER)
    [language] = re.findall(r"text=%E2%9F%A6([\w-]+)", evening.open("death", target="Ana").text)
    assert language == READER


def test_the_rules_page_names_the_dice_in_the_readers_language(evening):
    speak(evening, READER)
    assert f"Roll a ⟦{READER} d10⟧ and add" in words(evening.page("rules"))


def test_no_part_of_an_entrys_words_is_left_untranslated():
    for before, command in example_entries.examples():
        entry = before.with_command(command, t.START).entries[-1]
        with translation.override(READER):
            text = gm.describe(entry)
            said = [text.sentence, *text.consequences]
            said += filter(None, (player.describe(entry, who) for who in entry.outcome.names))
        assert [each for each in said if not each.startswith("⟦")] == []


def slotted_words(sentence):
    """The translations inside another, but for dates, a club's words, quotations and labelled values."""
    allowed = "Health|Defence|Medicine|medlab|and|or|Mon|Tue|Wed|Thu|Fri|Sat|Sun"
    sentence = re.sub(rf"⟦{READER} ({allowed})⟧|“.*”", "", sentence)
    return re.findall(r"^⟦[^⟦⟧]*?(⟦[^⟦⟧]*⟧)", re.sub(r"(?<!\d): .*", "", sentence))


@pytest.mark.parametrize("seed", random_sessions.SEEDS)
def test_no_preview_slots_a_translated_word_into_a_sentence(seed):
    timelines = random_sessions.session(seed)
    with translation.override(READER):
        for before, after in pairwise(timelines):
            said = differences.between(after.state, before.state)
            if isinstance(after.entries[-1].command, Correction):
                struck = struck_entries(CorrectionPreview.between(before, after))
                said += [each.words.partition("would be struck.")[0] for each in struck]
            assert [each for each in said if slotted_words(each)] == []


def test_a_refusal_about_nobody_known_is_a_whole_sentence():
    with translation.override(READER):
        assert (
            refusals.reason(Refusal(Code.NOT_PRESENT)) == f"⟦{READER} That character is not in the session.⟧"
        )


@pytest.mark.parametrize(("author", "who"), [(Author(player=True), "the player"), (Author(), "the desk")])
def test_a_correction_by_nobody_named_is_a_whole_sentence(author, who):
    game = t.station()
    game.do(t.hurt(t.BO, 1))
    entry = game.timeline.entries[-1]
    after = game.timeline.with_command(Correction(entry=entry.number), game.now, author)
    with translation.override(READER):
        assert LogRow(after, entry).correction_note.startswith(f"⟦{READER} Struck by {who} at ")


def test_damage_chooses_its_plural():
    game = t.station()
    game.do(t.hurt(t.BO, 2), t.attack(t.CY, t.ANA, 9, weapon=t.PISTOL.id))
    with translation.override(READER):
        hazard, attack = map(gm.describe, game.timeline.entries[-2:])
    assert hazard.sentence.startswith(f"⟦{READER} 2: ")
    assert attack.sentence.startswith(f"⟦{READER} 5: ")
    assert f"⟦{READER} 5: 5 damage⟧" in attack.arithmetic


def test_the_label_of_a_spent_merit_is_worded_when_it_is_shown():
    with translation.override(READER), club_words.override(ClubWords(merit="edge")):
        assert str(AttackForm.base_fields["merit"].label) == f"⟦{READER} Edge spent⟧"


def test_a_rule_that_is_kept_overruled_has_the_clubs_word():
    game = t.station()
    game.do(t.hurt(t.BO, 1), t.hurt(t.ANA, 1), t.first_aid(t.CY, t.BO, overrule=(Code.NO_MEDICINE,)))
    last = game.timeline.revision
    correction = Correction(entry=last - 1, keep={last: (Code.NO_MEDICINE,)})
    preview = CorrectionPreview.between(game.timeline, game.timeline.with_command(correction, game.now))
    with club_words.override(ClubWords(doctor="healer", medicine="Healing")):
        [(_value, label)] = kept_entries(preview)
    assert label.endswith("overruling: treating needs Healing")


@pytest.mark.parametrize(
    ("chance", "shown"), [("1/3000", "<0,1"), ("5/12", "41,7"), ("7/10", "70"), ("2999/3000", ">99,9")]
)
def test_a_chance_has_the_languages_decimal_mark(chance, shown):
    with translation.override("de"):
        assert re.fullmatch(rf"{shown}\s?%", formatting.percent(Fraction(chance)))


def test_a_translator_places_the_per_cent_sign():
    with translation.override(READER):
        assert (
            formatting.percent(Fraction(1, 2))
            == formatting.rough_percent(Fraction(1, 2))
            == f"⟦{READER} 50%⟧"
        )


@pytest.mark.parametrize(("language", "shown"), [("de", "12.000"), ("fr", "12\xa0000"), ("es", "12\xa0000")])
def test_thousands_are_grouped_as_the_language_does(language, shown):
    with translation.override(language):
        assert format_thousands(12000) == shown


def page_version(reply):
    return parse(reply.text).xpath("//*[@id='contact']/@data-session")


def test_an_open_phone_loads_anew_after_its_language_changes(evening):
    phone = phone_of(player_links.ensure_player(evening.campaign.characters.get(name="Ana")))
    before = page_version(phone.get(evening.url("phone")))
    assert page_version(phone.get(evening.url("phone"), headers={"Accept-Language": "fr"})) != before


def test_an_open_wall_loads_anew_after_the_campaigns_language_changes(evening):
    address = reverse("wall", args=[evening.campaign.wall_token])
    before = page_version(evening.client.get(address))
    assert page_version(evening.client.get(address, headers={"HX-Request": "true"})) == before
    Campaign.objects.update(language="de")
    assert page_version(evening.client.get(address, headers={"HX-Request": "true"})) != before
