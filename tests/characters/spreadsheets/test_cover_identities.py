"""Who a character really is stays off their sheet, and “real” means nothing special elsewhere."""

import pytest

from tests.characters.spreadsheets.helpers import answering, cast, imported, left_out, preview, problems
from tests.support.workbooks import as_workbook


@pytest.mark.parametrize(
    "headings",
    [
        "Charakter;Dein echter Name;Deine echte Fraktion",
        "Charakter;Richtiger Name;Fraktion (eigentlich)",
        "Personnage;Nom réel;Quelle est ta faction réelle ?",
        "Personaje;Nombre real;Tu facción real",
        "Personaje;Tu nombre real;¿Qué especie eres en realidad?",
        "Character;Player (real life);Your real faction (name)",
        "Character;Player (real names);Which faction are you truly loyal to?",
        "Character;Real name;Which faction do you spy for?",
        "Character name (not your real name);Player;Faction (unknown to other players)",
        "Charakter;Spieler (real);Fraktion (heimlich)",
        "Personnage;Joueur (prénom réel);Ta faction réelle (nom)",
        "Personaje;Jugador (persona real);Facción (encubierta)",
        "Character;Player;Faction (unknown by other players)",
        "Charakter;Spieler;Fraktion (den Spielern unbekannt)",
        "Charakter;Spieler;Fraktion (anderen unbekannt)",
        "Personnage;Joueur;Faction (inconnue des autres joueurs)",
        "Personaje;Jugador;Facción (desconocida para los demás)",
        "Character;Player;Faction (geheim)",
        "Character;Player;Faction (cachée)",
        "Character;Player;Species (echt)",
        "Charakter;Spieler;Fraktion (oculta)",
    ],
)
def test_what_a_character_really_is_stays_off_the_sheet_but_a_real_name_is_the_players(station, headings):
    plan = imported(station, headings + "\nAna;Jo;Shadows", previewed=True)
    assert cast(station, "player", "faction", "species") == [("Ana", "Jo", "", "")]
    assert left_out(plan) == headings.split(";")[2:]


def test_actual_means_current_in_spanish(station):
    imported(station, "Personaje;Tu facción actual\nAna;Docks")
    assert cast(station, "faction") == [("Ana", "Docks")]


@pytest.mark.parametrize(
    "headings",
    [
        "Name;Species;Character name (real)",
        "Name;Species;Character’s real name",
        "Name;Species;Character name (the real one)",
        "Name;Species;Character name (real, not the cover)",
        "Name;Spezies;Charaktername (in Wirklichkeit)",
        "Nom;Espèce;Nom du personnage (en réalité)",
        "Nombre;Especie;Nombre del personaje (el real)",
        "Nombre;Especie;Nombre del personaje (su nombre real)",
    ],
)
def test_a_characters_real_name_is_not_their_public_one(station, headings):
    plan = imported(station, f"{headings}\nAna;Narn;Lord Shade", previewed=True)
    assert (cast(station, "player"), left_out(plan)) == ([("Ana", None)], headings.split(";")[2:])


@pytest.mark.parametrize("group", ["Secret identity", "Real identity"])
@pytest.mark.parametrize("first", ["Cover", "Character"])
def test_an_upper_heading_hides_the_faction_under_it(station, first, group):
    source = f"{first};;{group};\nName;Species;Faction;GM notes\nAna;Narn;Shadows;A spy"
    assert left_out(imported(station, source, previewed=True)) == [f"{group}: Faction"]
    assert cast(station, "species", "faction", "gm_notes") == [("Ana", "Narn", "", "A spy")]


@pytest.mark.parametrize(("group", "heading"), [("GM only", "GM notes"), ("Real identity", "Motto")])
def test_an_upper_heading_hides_a_faction_further_to_its_right(station, group, heading):
    imported(
        station, f"Cover;;{group};\nName;Species;{heading};Faction\nAna;Narn;Hush;Shadows", previewed=True
    )
    assert cast(station, "species", "faction") == [("Ana", "Narn", "")]


@pytest.mark.parametrize(
    "top",
    [
        *(
            f"{first};;{group}\nName;Species;Faction"
            for first in ("", "Public:")
            for group in ("Private", "GMs only", "GM", "Secret (GM only)", "Hidden: do not share", "Actual")
        ),
        ";;Secret identity\nName;Species;Faction",
        "Tarnung;;Wahre Identität\nCharakter;Spezies;Fraktion",
        "Couverture;;Identité réelle\nPersonnage;Espèce;Faction",
        "Tapadera;;Identidad secreta\nPersonaje;Especie;Facción",
        ";;GM: secret\nName;Species;Faction",
        ";;GM: do not share\nName;Species;Faction",
        ";Public:;GM only\nName;Species;Faction",
        "Public;;GM only\n;;\nName;Species;Faction",
        ";;GM only\n;Species;Faction",
        "Character;;GM only\nCharacter name (in game);Species;Faction",
        "Öffentlich;;Nur für SL\nCharakter;Spezies;Fraktion",
        "Public;;Réservé MJ\nPersonnage;Espèce;Faction",
        "Público;;Privado\nPersonaje;Especie;Facción",
        ";;Geheim\nName;Species;Faction",
        ";;Nur für SL\nName;Species;Faction",
        ";;Réservé MJ\nName;Species;Faction",
        "Vertraulich;;GM only\nName;Species;Faction",
        "Privateers;;GM only\nName;Species;Faction",
        ";Con:;GM only\nName;Species;Faction",
        ";;Solo máster\nName;Species;Faction",
    ],
)
def test_any_word_for_a_secret_makes_an_upper_heading(station, top):
    imported(station, top + "\nAna;Narn;Shadows", previewed=True)
    assert cast(station, "species", "faction") == [("Ana", "Narn", "")]


@pytest.mark.parametrize("top", ["Public;;GM only\nWho", "Character;;GM only\nName (in game)"])
def test_an_upper_heading_holds_while_the_names_column_is_unknown(station, top):
    plan = preview(station, top + ";Species;Faction\nAna;Narn;Shadows", previewed=True)
    assert "GM only: Faction" in left_out(plan)


def test_an_upper_heading_holds_beside_numbered_columns(station):
    imported(station, ";;;GM only\nName;1;2;Faction\nAna;x;x;Shadows", previewed=True)
    assert cast(station, "faction") == [("Ana", "")]


def test_notes_under_a_secret_heading_are_the_gms(station):
    imported(station, ";;GM only\nName;Species;Notes\nAna;Narn;A spy", previewed=True)
    assert cast(station, "gm_notes") == [("Ana", "[Notes] A spy")]


def test_a_player_under_real_life(station):
    imported(station, "Character;;Real life;\nName;Faction;Player;Email\nAna;Docks;Jo;", previewed=True)
    assert cast(station, "faction", "player") == [("Ana", "Docks", "Jo")]


@pytest.mark.parametrize("heading", ["Skill: Real Estate", "Real Estate"])
def test_a_skill_may_be_called_real(station, heading):
    imported(station, f"Name;Melee;{heading}\nAna;1;2", previewed=True, add_missing=True)
    assert cast(station, "skills") == [("Ana", {"Melee": 1, "Real Estate": 2})]


def test_a_tab_may_be_called_real(station):
    headings = ["Personaje", "Facción"]

    def name_tabs(workbook):
        workbook.active.title = "Casa Real"
        others = workbook.create_sheet("Otros")
        for row in (headings, ["Bo", "Muelle"]):
            others.append(row)

    imported(station, as_workbook([headings, ["Ana", "Corte"]], name_tabs), previewed=True)
    assert cast(station, "faction") == [("Ana", "Corte")]


def two_tabs(public, secret, *, secret_at=1, names="Name"):
    """The GMs' copy is the fuller."""

    def name_tabs(workbook):
        workbook.active.title = public
        tab = workbook.create_sheet(secret, secret_at)
        for row in (["Name", "Species", "Faction", "Player"], ["Ana", "Vorlon", "Shadows", "Jo"]):
            tab.append(row)

    return as_workbook([[names, "Species", "Faction"], ["Ana", "Narn", "Docks"]], name_tabs)


@pytest.mark.parametrize("secret_at", [0, 1])
def test_initials_do_not_make_a_tab_as_secret_as_the_gms(station, secret_at):
    imported(station, two_tabs("Roster (MJ)", "GM only", secret_at=secret_at), previewed=True)
    assert cast(station, "faction") == [("Ana", "Docks")]


@pytest.mark.parametrize("secret_at", [0, 1])
@pytest.mark.parametrize("public", ["Geheimbund", "Privateers", "Secret Society", "GM - Sam", "Old guard"])
def test_the_gm_chooses_if_a_secret_tab_has_no_plain_roster_beside_it(station, public, secret_at):
    source = two_tabs(public, "GM only", secret_at=secret_at)
    plan = preview(station, source, previewed=True)
    assert [problem.message for problem in plan.problems] == [
        "More than one tab could be the roster, and one may hold secrets. Choose which to read."
    ]
    imported(station, source, previewed=True, **answering(plan, Tab=public))
    assert cast(station, "faction") == [("Ana", "Docks")]
    assert problems(station, source) == []


@pytest.mark.parametrize(
    "top",
    ["Character;Secret identity;;GM only", "Character;Real identity;;GM only", "Character;Secret;;Hidden"],
)
def test_a_secret_identity_with_a_name_of_its_own_is_no_title(station, top):
    imported(station, top + "\n;Name;Faction;Notes\nAna;Kosh;Shadows;A spy", previewed=True)
    assert cast(station, "faction") == [("Ana", "")]


@pytest.mark.parametrize(
    "source",
    [
        "Confidential;;GM only;;Name of your character\nName;Species;Faction;Notes;\nAna;Narn;Shadows;;Bo",
        "Name of your character;Secret identity;;GM only\n;Name;Faction;Notes\nAna;Kosh;Shadows;A spy",
    ],
)
def test_a_heading_for_names_may_stand_in_the_upper_row_alone(station, source):
    imported(station, source, previewed=True)
    assert [faction for _name, faction in cast(station, "faction")] == [""]


def test_the_gms_tab_does_not_win_by_having_the_only_heading_for_names(station):
    source = two_tabs("Roster", "GM only", names="Who")
    assert preview(station, source, previewed=True).lacks_tab


def test_a_secret_identity_may_come_before_the_names(station):
    imported(station, "Real identity;Cover;\nFaction;Name;Species\nShadows;Ana;Narn", previewed=True)
    assert cast(station, "species", "faction") == [("Ana", "Narn", "")]


@pytest.mark.parametrize(
    "top",
    [
        "Confidential;;March\nName;Species;Faction",
        "Secret\nName;Species;Faction",
        "Station Nine;GM: Sam\nName;Species;Faction",
        "Campaign:;The Secret War\nName;Species;Faction",
        "Roster;Spy Games\nName;Species;Faction",
        "Station Nine;Master list\nName;Species;Faction",
        "Station Nine;The Lost Cache\nName;Species;Faction",
        "Station Nine;Spielleitung: Sam\nName;Species;Faction",
        "Station Nine;GM: MJ\nName;Species;Faction",
        "Crónica;Minera Marte SL\nPersonaje;Especie;Facción",
        "Character name (check with the orga);Species;Faction (ask the orgas if unsure)",
        "Crónica;Casa Real\nPersonaje;Especie;Facción",
        "Name;Species (or unknown);Faction (leave blank if unknown)",
        "Character name (not real);Species;Faction",
        "Station Nine;March;GM: Sam\nName;Species;Faction",
        "Station Nine;GM: Sam and Jo\nName;Species;Faction",
        "Campaign:;Babylon;GM:;Sam\nName;Species;Faction",
        "Character name (shouldn’t be your real name);Species;Faction",
        "Character name (different from your real name);Species;Faction",
        "Charaktername (ohne deinen echten Namen);Spezies;Fraktion",
        "Nombre del personaje (distinto de tu nombre real);Especie;Facción",
        "Station Neun;März;SL: Sam\nCharakter;Spezies;Fraktion",
        "Charaktername (nicht dein echter Name);Spezies;Fraktion",
        "Nom du personnage (pas ton nom réel);Espèce;Faction",
        "Nombre del personaje (no tu nombre real);Especie;Facción",
    ],
)
def test_a_title_or_advice_hides_nothing(station, top):
    imported(station, top + "\nAna;Narn;Docks", previewed=True)
    assert cast(station, "species", "faction") == [("Ana", "Narn", "Docks")]


@pytest.mark.parametrize("name", ["What is your character’s name?", "Character name (in game)", "First name"])
@pytest.mark.parametrize("secret", ["Secret", "Secret goal"])
def test_a_first_character_with_no_secret_is_no_second_header(station, name, secret):
    imported(station, f"{name};{secret};Skills\nAna;;Melee\nBo;A spy;Melee", previewed=True)
    assert cast(station, "skills") == [("Ana", {"Melee": 1}), ("Bo", {"Melee": 1})]


def test_a_secret_that_reads_like_a_heading_makes_no_second_header(station):
    imported(station, ";Species;Faction;GM notes;Melee\nAna;Narn;Docks;Retired;2", previewed=True)
    assert cast(station, "species", "gm_notes") == [("Ana", "Narn", "Retired")]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("Name;Species;Secret skill;Melee\n;Narn;Piloting;2", "There is no name"),
        ("Name;Species;GM notes\nCharacter name;e.g. Narn;Anything else", "These look like headings"),
    ],
)
def test_a_faulty_row_under_a_secret_column_is_reported(station, source, told):
    plan = preview(station, source + "\nBo;Human;x", previewed=True)
    assert [told in str(problem) for problem in plan.problems] == [True]


@pytest.mark.parametrize(
    "top",
    [
        "Cover;;Real identity;\nName;Species;Character;Melee",
        "Cover;;Real identity;\nName;Species;Name;Melee",
        "Tarnung;;Echte Identität;\nName;Spezies;Charakter;Melee",
        "Couverture;;Identité réelle;\nNom;Espèce;Personnage;Melee",
        "Tapadera;;Identidad real;\nNombre;Especie;Personaje;Melee",
    ],
)
def test_all_of_a_real_identity_is_secret(station, top):
    imported(station, top + "\nAna;Narn;Lord Shade;3", previewed=True, add_missing=True)
    assert cast(station, "player", "species", "skills") == [("Ana", None, "Narn", {})]
