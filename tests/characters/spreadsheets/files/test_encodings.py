"""Excel saves a plain CSV in its computer's own code page, and the file doesn't say which."""

import pytest

from characters.spreadsheets.problems import UnusableFileError
from tests.characters.spreadsheets.helpers import answering, imported, preview


def roster(names, encoding):
    return "\r\n".join(["Name;Health", *(f"{name};4" for name in names)]).encode(encoding)


def names_in(campaign):
    return set(campaign.characters.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", {"Łukasz Wałęsa"}),
        ("cp1250", {"Jiří Dvořák", "Ana"}),
        ("cp1250", {"Vojtěch Kučera", "Zdeněk Beneš"}),
        ("cp1257", {"Kęstutis Petrauskas", "Eglė Kairytė"}),
        ("cp1254", {"Ayşe Demir", "Barış Kaya"}),  # noqa: RUF001
        ("cp1251", {"Иван"}),
        ("cp1253", {"Νίκος"}),
        ("cp1254", {"Ayşe Çağlar"}),
        ("cp932", {"山田太郎"}),
        ("mac_roman", {"Zoë Müller", "José"}),
    ],
)
def test_another_alphabet_is_asked_about_once_and_never_misread(station, encoding, names):
    source = roster(names, encoding)
    plan = preview(station, source)
    assert any("alphabet" in str(problem) for problem in plan.problems)
    imported(station, source, **answering(plan, Alphabet=encoding))
    assert names_in(station) == names
    assert not imported(station, source).has_work


def test_western_names_need_no_answer(station):
    names = {"Zoë Müller", "Søren Åberg", "José Muñoz", "François L’Écuyer", "João", "Þórður", "Straße"}
    imported(station, roster(names, "cp1252"))
    assert names_in(station) == names


def test_each_choice_shows_how_the_file_would_read(station):
    [question] = preview(station, roster(["Ana", "Wałęsa"], "cp1250")).asked["alphabet"]
    assert question.choices["cp1250"] == "Central European: Wałęsa"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_not_asked_about(station, encoding):
    assert preview(station, roster(["Иван"], encoding)).asked["alphabet"] == []
    imported(station, roster(["Иван"], encoding))
    assert names_in(station) == {"Иван"}


@pytest.mark.parametrize("name", ["Bo", "Zoë"])
@pytest.mark.parametrize("control", ["\x0b", "\x1a", "\x1b"])
def test_a_control_character_changes_nothing(station, name, control):
    source = roster([name + control], "utf-8")
    assert preview(station, source).asked["alphabet"] == []
    imported(station, source)
    assert names_in(station) == {name}


def test_utf_32_is_refused_in_words(station):
    with pytest.raises(UnusableFileError, match="as CSV in UTF-8"):
        preview(station, roster(["Ana"], "utf-32"))
