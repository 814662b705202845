"""What is printed, stored or pasted for others is in the campaign's language, whoever asks."""

import re

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from characters.models import Campaign, SheetChange
from resolution.models import Scene
from resolution.story.messages.omissions import Omission, OmissionReason
from resolution.story.messages.words import omission_sentences
from tests.resolution.support.month import form_on, text_of

WORDED = {
    "Everyone",
    "PCs",
    "Session %(number)d",
    "What happened in session %(number)d",
    "Who was there",
    "**Who was there:** %(names)s",
    "Who was there: %(names)s",
    "Downtime after session %(number)d",
    "What does your character do before the next game?",
    "%(title)s: the answer for %(name)s",
    "Your character could die.",
    "The tag’s QR code",
    "Scan this, or tap “Found a tag?” on your sheet and type:",
    "Bought for %(price)d %(xp_word)s",
    "Refunded",
    "Back",
}


@pytest.fixture
def abroad(month, monkeypatch):
    """A French campaign with a German GM. Each of `WORDED` is translated as itself and its language."""
    for language in ("de", "fr"):
        catalogue = trans_real.translation(language)

        def gettext(message, language=language, usual=catalogue.gettext):
            return f"{message} [{language}]" if message in WORDED else usual(message)

        monkeypatch.setattr(catalogue, "gettext", gettext)
    Campaign.objects.update(language="fr")
    month.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    yield month
    translation.deactivate()


def languages(response, selector):
    return set(re.findall(r"\[(de|fr)\]", " ".join(text_of(response, selector))))


def test_a_printed_message_is_in_the_campaigns_language_and_its_buttons_are_not(abroad):
    abroad.post("send-message", text="Run", warning="on", **abroad.to("Ana"))
    page = abroad.page("print-message", abroad.campaign.messages.get().pk)
    assert (languages(page, "main[lang=fr]"), languages(page, "header")) == ({"fr"}, {"de"})


def test_a_printed_tag(abroad):
    crate = abroad.write("Crate")
    abroad.post("switch-tag", crate.pk, on="")
    page = abroad.page("print-tag", crate.pk)
    assert languages(page, ".tag p") == {"fr"}
    assert "The tag’s QR code [fr]" in page.text


def test_a_handout_made_from_a_recap(abroad):
    form = form_on(abroad.page("publish-recap", 2), "form.columns")
    assert form["title"] == "What happened in session 2 [fr]"
    assert "Who was there" in form["text"]
    assert form["text"].endswith("[fr]")


def test_only_the_players_recap_is_in_the_campaigns_language(abroad):
    parts = "h1, .recap h2, #plain-text"
    assert languages(abroad.page("players-recap", 2), parts) == {"fr"}
    assert languages(abroad.page("recap", 2), parts) == {"de"}


def test_the_reason_offered_for_a_sessions_award(abroad):
    assert abroad.page("recap", 2).context["form"]["reason"].value() == "Session 2 [fr]"


def test_a_new_downtimes_title_and_question(abroad):
    form = form_on(abroad.page("new-period"), "#period-form")
    assert form["title"] == "Downtime after session 2 [fr]"
    assert form["question_1"].endswith("[fr]")
    abroad.post("new-period", **form | {"question_1": ""})
    assert abroad.campaign.downtime_periods.get().questions.get().text.endswith("[fr]")


def test_the_texts_for_the_clubs_chat(abroad):
    game = abroad.announce("2036-01-04")
    assert "vendredi 4 janvier" in abroad.page("game", game.pk).context["announcement"]
    period = abroad.open_downtime(deadline="2036-01-04T23:59")
    assert "vendredi 4 janvier" in abroad.page("period", period.pk).context["announcement"]
    abroad.answer("Ana", "release", answer="Yes")
    assert languages(abroad.client.get(abroad.at("downtime", "Ana")), "#answer-as-text") == {"fr"}


def test_the_reasons_that_a_purchase_and_its_refund_store(abroad):
    cy, skill = abroad.rows["Cy"], abroad.table.skills["Ranged"]
    abroad.post("award-by-hand", cy.pk, amount=9, reason="Crewed")
    abroad.post("buy", cy.pk, skill=skill.pk, level=1, price=2)
    abroad.post("refund", cy.pk, cy.purchases.get().pk)
    reasons = SheetChange.objects.filter(character=cy).order_by("pk").values_list("reason", flat=True)
    assert list(reasons)[-2:] == ["Bought for 2 XP [fr]", "Refunded [fr]"]


def test_the_sides_that_a_scene_offers(abroad):
    assert '<option value="PCs [fr]">' in abroad.page("scene").text


def test_what_a_scene_leaves_out_is_stored_in_no_language(abroad):
    scene = abroad.plan("Raid", {"who": "everyone", "side": "Us"}, {"who": "everyone", "side": "Them"})
    abroad.start()
    in_german = abroad.page("tonight").context["run_sheet"][0]
    abroad.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    abroad.tap("start-scene", scene=scene.pk, left_out=in_german.digest)
    assert Scene.objects.get().played_in
    assert in_german.own_omissions == [Omission(OmissionReason.TWO_SIDES)]


@pytest.mark.parametrize(
    ("omission", "sentence"),
    [
        (Omission(OmissionReason.TWO_SIDES), "The PCs have two sides, and fight on the later one."),
        (Omission(OmissionReason.NO_FIGHTERS), "No PC in the session can fight."),
        (Omission(OmissionReason.NO_READERS), "There is no player to read it."),
        (Omission(OmissionReason.DEAD_READERS, ("Bo",)), "The message leaves out Bo, who is dead."),
    ],
)
def test_an_omission_with_no_name_or_title_has_a_sentence_of_its_own(omission, sentence):
    assert [re.sub("[\u2068\u2069]", "", each) for each in omission_sentences([omission])] == [sentence]


def test_a_games_form_and_calendar_are_for_machines(abroad):
    game = abroad.announce("2036-01-04", end_time="23:30")
    form = form_on(abroad.page("edit-game", game.pk), "#game-form")
    assert (form["day"], form["time"], form["end_time"]) == ("2036-01-04", "19:00", "23:30")
    assert "DTSTART:20360104T190000Z" in abroad.client.get(abroad.url("game-calendar", game.pk)).text


def test_the_chart_has_no_decimal_comma(abroad):
    abroad.start()
    abroad.tap("start-fight", fighters=[figure.id for figure in abroad.state.present])
    page = abroad.page("recap", 3)
    lengths = re.findall(r' (?:x|x1|x2|width)="([^"]+)%"', page.text)
    assert "100.0" in lengths
    assert not [each for each in lengths if "," in each]


def test_a_scenes_usual_sides_are_those_that_a_gm_in_another_language_adds_to(abroad):
    pcs, npcs = {"who": "everyone", "side": "PCs [fr]"}, {"who": "Raider", "copies": 1, "side": "PNJ"}
    scene = abroad.plan("Raid", pcs, npcs)
    abroad.start()
    abroad.tap("start-scene", scene=scene.pk)
    [fight] = abroad.state.fights
    abroad.tap("improvise", in_fight=fight, name="Guard")
    assert {each.side for each in abroad.state.fights[fight].fighters.values()} == {"PCs", "NPCs"}
