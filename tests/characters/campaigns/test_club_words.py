import tomllib

import pytest
from django.urls import reverse

from characters.campaigns import club_words
from characters.campaigns.club_words import ClubWords
from characters.campaigns.rules_file import reading, writing
from characters.common.refusals import RefusedError
from characters.models import Campaign
from tests.resolution.api.test_api import Device
from tests.resolution.pages.test_own_rules import save_settings, settings_form
from tests.resolution.support.club import CLUB, Club
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import CampaignFactory, MemberFactory


def type_words(club, **typed):
    return save_settings(club, settings_form(club.campaign, **club_words.as_fields(typed)))


def loaded(text):
    reading.create_campaign(campaign := Campaign(name="Copy"), f"format = 1\n{text}".encode())
    return campaign


@pytest.mark.parametrize(
    ("typed", "plural"),
    [({}, "GMs"), ({"gm": "Referee"}, "Referees"), ({"gm": "Keeper of Lore", "gms": "Keepers"}, "Keepers")],
)
def test_a_plural_is_guessed_only_if_it_is_blank(typed, plural):
    with club_words.override(ClubWords(**typed)):
        assert club_words.word("gms") == plural
    assert club_words.word("gms") == "GMs"


def test_a_word_is_never_read_as_a_pattern():
    with club_words.override(ClubWords(merit="%(n)d {n} %")):
        assert club_words.with_words("%(n)d %(merit_word)s", n=2) == "2 %(n)d {n} %"


def test_a_change_in_mid_session_reaches_whatever_was_already_worded(db):
    club = Club()
    club.tap("adjust", target="Cy", amount=-3)
    club.tap("admit", target="Cy", by="Bo")
    club.tap("treat", target="Cy", die=8, overrule="too_soon")
    club.tap("admit", target="Cy", by="Bo")
    trusted, public = Device(club), Device(club, reads_secrets=False)

    def everything():
        pages = [words(club.page(name)) for name in ("desk", "log")]
        pages += [club.sheet("Cy"), club.client.get(club.url("export-log", club.session.number)).text]
        return [
            *pages,
            *(
                " ".join(each["words"] for each in prop.get("entries")["entries"])
                for prop in (trusted, public)
            ),
        ]

    assert all("medlab" in each.casefold() for each in everything())
    version, revision = trusted.get("entries")["version"], club.timeline.revision
    type_words(club, medlab="sickbay", health="Vim")
    after = everything()
    assert [each for each in after if "medlab" in each.casefold() or "Health" in each] == []
    assert all("Sickbay" in each for each in after)
    assert club.timeline.revision == revision
    assert trusted.get("entries")["version"] != version
    assert public.get("rules")["words"].items() >= {"health": "Vim", "gms": "GMs"}.items()
    assert "health" in trusted.get("characters")[0]
    assert trusted.post("admit", 409, target="Cy", by="Bo")["code"] == "in_treatment"


def test_the_next_request_has_its_own_campaigns_words(campaign, gm):
    other = MemberFactory(campaign=CampaignFactory(medlab_word="sickbay"), user=gm).campaign
    client = signed_in(gm)
    assert "Sickbay" in client.get(reverse("medlab", args=[other.public_id])).text
    assert club_words.active() == ClubWords()
    assert "Sickbay" not in client.get(reverse("medlab", args=[campaign.public_id])).text


def test_a_crew_member_is_refused_in_the_clubs_words(db):
    member = MemberFactory(campaign=CampaignFactory(doctor_word="healer"), role="medic")
    reply = signed_in(member.user).get(reverse("settings", args=[member.campaign.public_id]))
    assert "Your role in this campaign: Healer." in reply.text


def test_the_settings_tidy_a_word_and_keep_it_until_it_is_cleared(db):
    club = Club()
    type_words(club, gm="  Story\tteller ")
    save_settings(club, settings_form(club.campaign))
    assert club.campaign.typed_words == {"gm": "Story teller"}
    assert "24" in str(type_words(club, gm="x" * 25).context["adminform"].form.errors["gm_word"])
    type_words(club, gm="")
    assert club.campaign.typed_words == {}


def test_traveller_is_asked_only_for_its_referee(db):
    member = MemberFactory(campaign=CampaignFactory(rules="traveller"))
    page = signed_in(member.user).get(reverse("admin:characters_campaign_change", args=[member.campaign.pk]))
    assert [name for name in page.context["adminform"].form.fields if "word" in name] == [
        "gm_word",
        "gms_word",
    ]


@pytest.mark.parametrize(
    ("rules", "typed", "setting", "table"),
    [
        ("babylon", {}, "science", None),
        ("babylon", club_words.FANTASY, "fantasy", None),
        ("babylon", {**club_words.FANTASY, "xp": 'a "b" \\'}, "fantasy", {"xp": 'a "b" \\'}),
        ("babylon", {"doctor": "healer"}, "science", {"doctor": "healer"}),
        ("traveller", {"gm": "Referee"}, None, {"gm": "Referee"}),
    ],
)
def test_the_rules_file_carries_them(db, rules, typed, setting, table):
    text = writing.as_toml(CampaignFactory(rules=rules, **club_words.as_fields(typed)))
    file = tomllib.loads(text)
    assert (file["settings"].get("words"), file.get("words")) == (setting, table)
    assert loaded(text.removeprefix("format = 1\n")).typed_words == typed


def test_a_files_table_is_laid_over_its_fantasy_words(db):
    campaign = loaded('[settings]\nwords = "Fantasy"\n[words]\nDoctor = "leech"\nmedicine = ""')
    assert campaign.typed_words == {"medlab": "infirmary", "doctor": "leech"}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[settings]\nwords = "gothic"', "settings: words: Write one of these: science, fantasy."),
        ('words = "fantasy"', "words: This should be lines"),
        ('[words]\nmana = "Juice"', "words: “mana” means nothing here. These do: health,"),
        (f'[words]\ngm = "{"x" * 25}"', "words: gm: .*24"),
        ("[words]\ngm = [1]", "words: gm: Write"),
        ('rules = "traveller"\n[words]\nxp = "Beats"', "These do: gm, gms."),
    ],
)
def test_a_bad_word_in_a_file_is_named(db, text, why):
    with pytest.raises(RefusedError, match=why):
        loaded(text)
    assert not Campaign.objects.exists()


def test_a_club_with_no_words_of_its_own_reads_the_plain_nouns(db):
    club = Club(f'pools = ["Will"]\n{CLUB}')
    pages = [club.page("rules"), club.page("gms"), club.open("treat", target="Bo")]
    expected = [
        *("Health stays between", "Merits are bought with XP.", "A doctor admits", "a GM confirms the death"),
        *("every roll that its bearer makes", "Runs the medlab page", "Bo is not in medlab."),
    ]
    assert [each for each in expected if each not in " ".join(map(words, pages))] == []


def test_traveller_is_told_of_no_merits_and_no_damage(gm):
    campaign = CampaignFactory(rules="traveller", join_token="open")
    campaign.pools.create(name="Luck")
    MemberFactory(campaign=campaign, user=gm)
    applications, rules = (
        words(signed_in(gm).get(reverse(route, args=[campaign.public_id])))
        for route in ("applications", "rules")
    )
    assert "can apply" in applications
    assert "merits" not in applications
    assert "A condition can change" in rules
    assert "Its damage" not in rules
