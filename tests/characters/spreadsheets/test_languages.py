"""Rosters in German, French and Spanish. These need the compiled catalogues."""

import csv
import io

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from characters.models import LastImport, SheetChange
from characters.spreadsheets.planning.summary import in_readers_language
from tests.babylon.cli.helpers import in_process
from tests.characters.spreadsheets.helpers import (
    SAMPLES,
    answering,
    as_csv_file,
    cast,
    exported,
    imported,
    left_out,
    preview,
    problems,
    sample_campaign,
    sheets,
)
from tests.support.factories import CampaignFactory
from tests.support.server import DATABASE
from tests.support.workbooks import as_workbook

EVERY = [code for code, _name in settings.LANGUAGES]
FOREIGN = ["de", "es", "fr"]
FULL = (
    "Name,Player,Type,Species,Skills,Merits,Weapons,Armour,Items,Pools,At zero,Dead,Retired,Conditions,XP\n"
    'Ana,Nada,PC,Keine,"Melee 2, Piloting 1",Tough,Knife,Flak vest,Rope x2,Mana 3,,no,yes,'
    '"Plague: docks [resists treatment, hidden, modifier -2, 30 minutes, 1 damage every 5 minutes]",4\n'
    "Mort,Libre,NPC,Rien,Ranged 1,,Nada,,,,dead,yes,no,Aucun,0\n"
)


@pytest.fixture(autouse=True)
def _in_english_afterwards():
    yield
    translation.deactivate()


def fill(campaign):
    imported(campaign, FULL, previewed=True)
    campaign.details.create(name="Email", about="player")
    campaign.details.create(name="Home")
    imported(
        campaign,
        "Name,Flaws,Powers,Player: Email,Home\nAna,Debt,Sight 2,nada@example.org,Mars",
        columns={"Powers": "skills:"},
        previewed=True,
    )
    return campaign


@pytest.fixture
def full(station):
    return fill(station)


def export(campaign, language):
    with translation.override(language):
        return exported(campaign)


def club_roster(language):
    return (SAMPLES / "languages" / f"{language}.csv").read_bytes()


@pytest.mark.parametrize("written_in", EVERY)
def test_an_export_imports_again_in_every_language(full, written_in):
    file = as_csv_file(export(full, written_in))
    for read_in in EVERY:
        empty = CampaignFactory()
        with translation.override(read_in):
            plan = imported(full, file, previewed=True)
            imported(empty, file, previewed=True)
        assert (plan.has_work, plan.left_out, len(plan.same)) == (False, [], 2)
        assert sheets(empty) == sheets(full)
        *cells, _stamp = export(empty, "en-gb")[0].items()
        assert dict(cells).items() <= export(full, "en-gb")[0].items()


@pytest.mark.parametrize("language", FOREIGN)
def test_the_first_exports_in_each_language_still_import(full, language):
    """If this fails after a correction, put the old word in its "list of spellings"."""
    empty = CampaignFactory()
    plan = imported(empty, club_roster(f"export-{language}"), previewed=True)
    assert (left_out(plan), sheets(empty)) == ([], sheets(full))


@pytest.mark.parametrize("language", FOREIGN)
def test_a_traveller_export_imports_again(ship, language):
    imported(ship, "Name,UPP,STR lost,END lost,Skills\nOrla,777B77,2,1,Pilot-0")
    empty = sample_campaign(rules="traveller")
    assert left_out(imported(empty, as_csv_file(export(ship, language)))) == []
    assert sheets(empty) == sheets(ship)


def test_an_export_is_in_the_readers_language(full):
    ana, mort = export(full, "de")
    assert [ana[each] for each in ("Typ", "Im Ruhestand", "Fertigkeiten (Powers)", "Spieler: Email")] == [
        *("SC", "ja", "Sight 2", "nada@example.org")
    ]
    assert (mort["Typ"], mort["Bei null"]) == ("NSC", "tot")
    assert ana["Zustände"].endswith("verborgen, Modifikator -2, 30 Min., 1 Schaden alle 5 Min.]")


@pytest.mark.parametrize("language", FOREIGN)
def test_only_the_edited_cells_of_a_translated_export_apply(full, language):
    rows, english = export(full, language), list(export(full, "en-gb")[0])
    heading = dict(zip(english, rows[0], strict=True))
    rows[0][heading["Type"]] = rows[1][heading["Type"]]
    rows[0][heading["Conditions"]] = rows[0][heading["Conditions"]].replace("30", "45")
    imported(full, "Name,Retired\nAna,no")
    plan = imported(full, as_csv_file(rows))
    assert [each.changed for each in plan.changed] == [{"kind", "conditions"}]
    assert cast(full, "kind", "retired")[0] == ("Ana", "npc", False)
    assert full.characters.get(name="Ana").conditions.get().minutes == 45


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("importer", ["en-gb", "fr"])
def test_a_clubs_roster(station, language, importer):
    with translation.override(importer):
        plan = imported(station, club_roster(language), previewed=True)
    assert len(plan.left_out) == 1  # the secrets
    assert cast(station, "number", "kind", "health", "xp", "dead", "retired") == [
        ("Kara Voss", 11, "pc", 5, 12, False, False),
        ("Ilan Roque", 12, "pc", 4, 0, False, True),
        ("Vex", 13, "npc", 3, 0, True, False),
    ]
    kara, ilan, vex = sheets(station)
    assert (kara["player"], ilan["player"], vex["player"]) == ("Zoë Marin", "Léo Weiß", None)
    assert (ilan["weapons"], ilan["armour"], ilan["species"]) == ([], None, "Narn")
    assert (kara["skills"]["Melee"], kara["skills"]["Ranged"], len(kara["skills"])) == (2, 3, 3)
    assert sorted(station.weapons.filter(name__in=kara["weapons"]).values_list("role", flat=True)) == [
        *("melee", "ranged")
    ]
    assert [each.about for each in station.details.all()] == ["player"]


@pytest.mark.parametrize(
    "text",
    [
        "Zeitstempel;Wie heißt du?;Wie heißt dein Charakter?;Welche Fraktion?;Fertigkeit 1;Stufe 1",
        "Horodateur;Ton nom;Quel est le nom de ton personnage ?;Quelle faction ?;Competence 1;Niveau 1",
        "Marca temporal;Tu nombre;¿Cómo se llama tu personaje?;¿Qué facción?;Habilidad 1;Nivel 1",
    ],
)
def test_a_forms_questions(station, text):
    imported(station, text + "\n03.04.2026 10:00;Jo;Ana;Docks;Melee;2")
    assert cast(station, "player", "faction", "skills") == [("Ana", "Jo", "Docks", {"Melee": 2})]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nom;Prénom\nVoss;Kara", ("Kara Voss", None)),
        ("Name;Vorname\nVoss;Kara", ("Kara Voss", None)),
        ("Nombre;Apellidos\nKara;Voss", ("Kara Voss", None)),
        ("Prénom;Nom;Personnage\nJo;Marin;Kara", ("Kara", "Jo Marin")),
        ("Name;Charakter\nJo;Kara", ("Kara", "Jo")),
        ("Nombre;Kara\nJugador;Jo\nEspecie;Narn", ("Kara", "Jo")),
    ],
)
def test_whose_name(station, text, expected):
    imported(station, text)
    assert cast(station, "player") == [expected]


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("WAHR", "FALSCH"),
        ("VRAI", "FAUX"),
        ("VERDADERO", "FALSO"),
        ("Ja", "nein"),
        ("OUI", "Non"),
        ("si", "NO"),
        ("SÍ", "n"),
    ],
)
def test_yes_and_no_under_english_headings(station, yes, no):
    imported(station, f"Name,Retired,Melee\nAna,{yes},{no}\nBo,{no},{yes}")
    assert cast(station, "retired", "skills") == [("Ana", True, {}), ("Bo", False, {"Melee": 1})]


@pytest.mark.parametrize("heading", ["Gegenstände", "GEGENSTAENDE", "gegenstande", "Gegensta\u0308nde"])
def test_accents_and_capitals(station, heading):
    imported(station, f"Name;{heading}\nAna;Seil x2", previewed=True)
    assert exported(station)[0]["Items"] == "Seil x2"


@pytest.mark.parametrize("word", ["Force", "Nom", "Art", "Rolle", "Tipo", "EP", "Tot", "Vida", "Armes"])
@pytest.mark.parametrize("importer", ["en-gb", "de"])
def test_another_languages_word_in_an_english_file_is_a_skill(station, word, importer):
    with translation.override(importer):
        imported(station, f"Name,{word}\nMort,2\nPJ,1\nNada,3", previewed=True)
    assert cast(station, "skills") == [("Mort", {word: 2}), ("PJ", {word: 1}), ("Nada", {word: 3})]


def test_another_languages_word_in_an_english_files_cells_is_a_name(station):
    imported(station, "Name,Player,Species\nMort,,\nAna,Libre,Nada\nSumme,,")
    assert cast(station, "player", "species", "dead") == [
        *(("Mort", None, "", False), ("Ana", "Libre", "Nada", False), ("Summe", None, "", False))
    ]


def test_the_campaigns_own_names_win(ship):
    ship.skills.create(name="Force", attribute="STR")
    ship.details.create(name="Espèce")
    imported(ship, "Nom;Joueur;Force;Dextérité;Espèce\nAna;Jo;2;11;Narn")
    assert cast(ship, "skills", "upp", "species", "details") == [
        ("Ana", {"Force": 2}, "7B7777", "", {"Espèce": "Narn"})
    ]


def test_a_custom_field_called_nom_leaves_the_names_to_be_asked_about(station):
    station.details.create(name="Nom")
    assert preview(station, "Nom;Joueur;Espèce\nAna;Jo;Narn").lacks_names


def test_an_export_avoids_the_campaigns_own_names(full):
    full.details.create(name="Typ")
    full.details.create(name="Rasse")
    full.skills.create(name="Waffen")
    full.skills.create(name="Nachteile")
    imported(full, "Name,Typ,Rasse,Waffen\nAna,Rot,Blau,3")
    rows, empty = export(full, "de"), CampaignFactory()
    assert [rows[0][each] for each in ("Type", "Typ", "Weapons", "Flaws")] == ["SC", "Rot", "Knife", "Debt"]
    assert not preview(full, as_csv_file(rows)).has_work
    imported(empty, as_csv_file(rows), previewed=True)
    assert sheets(empty) == sheets(full)


@pytest.mark.parametrize(
    "names", ["Personnage", "Prénom", "Nom", "Nom Personnage", "Joueuse", "Défaut", "Notes", "Statut"]
)
def test_an_exports_custom_field_is_not_taken_for_a_heading(full, names):
    for name in names.split():
        full.details.create(name=name)
        imported(full, f"Name,{name}\nAna,Bleu")
    empty = CampaignFactory()
    imported(empty, as_csv_file(export(full, "fr")), previewed=True)
    assert sheets(empty) == sheets(full)


def test_an_exports_heading_is_not_the_skill_of_a_campaign_that_it_goes_to(full):
    other = CampaignFactory()
    other.skills.create(name="Waffen")
    imported(other, as_csv_file(export(full, "de")), previewed=True)
    assert sheets(other) == sheets(full)


@pytest.mark.parametrize(("cell", "kind", "left"), [("NSC", "npc", []), ("Heilerin", "pc", ["Rolle"])])
def test_a_heading_with_two_senses_goes_by_its_cells(station, cell, kind, left):
    plan = imported(station, f"Name;Spieler;Rolle\nAna;Jo;{cell}", previewed=True)
    assert (cast(station, "kind"), left_out(plan)) == ([("Ana", kind)], left)


def test_an_abbreviation_alone_counts_in_the_campaigns_language(station):
    station.language = "de"
    imported(station, "Name;LP\nAna;7")
    assert cast(station, "health") == [("Ana", 7)]


@pytest.mark.parametrize("text", ["Name;Pools;Spieler\nAna;Mut 7 von 10;", "Nom;Réserves\nAna;Mut 7 sur 10"])
def test_what_is_left_of_a_pool(station, text):
    station.pools.create(name="Mut", lasting=True)
    imported(station, text)
    assert [exported(station)[0][each] for each in ("Pools", "Pools left")] == ["Mut 10", "Mut 7"]


@pytest.mark.parametrize("error", ["#NV", "#BEZUG!", "#NOM?", "#VALEUR!", "#¡REF!", "#¿NOMBRE?"])
def test_a_spreadsheets_error_is_no_species(station, error):
    assert problems(station, f"Name,Species\nAna,{error}") == [
        f"Row 2, column Species: The spreadsheet shows the error {error} here."
    ]


def test_a_workbooks_tabs(station):
    def add_tabs(workbook):
        workbook.active.title = "Archiv"
        for tab, name in (("Geheim", "Spion"), ("NSCs", "Vex")):
            added = workbook.create_sheet(tab)
            added.append(["Name", "Spezies"])
            added.append([name, "Narn"])

    imported(station, as_workbook([["Name", "Spezies"], ["Ana", "Narn"]], add_tabs))
    assert cast(station, "kind") == [("Vex", "npc")]


def test_the_command_line_reads_any_language_and_speaks_english(station, tmp_path):
    station.language = "de"
    station.save()
    (tmp_path / DATABASE).touch()
    (file := tmp_path / "club.csv").write_text("Nom;Espèce;Mort\nAna;Narn;oui", "utf-8")
    common = ("--campaign", station.name, "--data-dir", tmp_path)
    assert "Species: Narn" in in_process("import", file, *common).stdout
    [ana] = csv.DictReader(io.StringIO(in_process("export", *common).stdout))
    assert (ana["Type"], ana["Dead"]) == ("PC", "yes")
    assert in_process("undo-import", *common).stdout == "Undone: 1 new, 0 changed, 0 the same.\n"


def test_a_french_traveller_roster_is_not_taken_for_the_default_rules(db, tmp_path):
    (tmp_path / DATABASE).touch()
    (file := tmp_path / "crew.csv").write_text("Nom;FOR;DEX;END;INT;EDU;SOC\nAna;7;7;7;7;7;7", "utf-8")
    assert (
        "--rules traveller" in in_process("import", file, "--campaign", "New", "--data-dir", tmp_path).stderr
    )


def test_an_import_stores_nothing_in_the_importers_language(with_roster):
    name = with_roster.characters.first().name
    with translation.override("de"):
        plan = imported(with_roster, f"Name,Species\n{name},Vorlon")
    assert SheetChange.objects.latest("pk").reason == "Imported"
    assert LastImport.objects.get().summary == "0 new, 1 changed, 0 the same"
    with translation.override("de"):
        assert in_readers_language(LastImport.objects.get().summary) == plan.summary


def test_a_conflicts_question_is_the_same_in_every_language(full):
    rows = exported(full)
    rows[0]["Species"] = ""
    imported(full, "Name,Species\nAna,Vorlon")
    with translation.override("de"):
        answers = answering(preview(full, as_csv_file(rows)), Ana="file")
    imported(full, as_csv_file(rows), **answers)
    assert cast(full, "species")[0] == ("Ana", "")


def test_the_pages_in_another_language(gm_client, campaign):
    def url(name):
        return reverse(name, args=[campaign.public_id])

    french = {"Accept-Language": "fr"}
    seen = gm_client.post(url("import"), {"pasted": "Nombre\tTipo\tRetirado\nAna\tPNJ\tsí"}, headers=french)
    assert "<dt>À la retraite</dt><dd><bdi>oui</bdi>" in seen.text
    gm_client.post(
        url("import"),
        {"pasted": "Nombre\tTipo\tRetirado\nAna\tPNJ\tsí", "apply": seen.context["plan"].fingerprint},
        headers={"Accept-Language": "de"},
    )
    assert cast(campaign, "kind", "retired") == [("Ana", "npc", True)]
    for name, start in (
        ("export", "Nom,Badge,Joueur"),
        ("import-template", "Nom,Joueur"),
        ("export-links", "Joueur,Personnages,Lien"),
    ):
        assert gm_client.get(url(name), {"format": "csv"}, headers=french).text.startswith("\ufeff" + start)
