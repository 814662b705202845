import csv
import io
from unittest.mock import Mock

from openpyxl import load_workbook

from characters.campaigns.edits import after_edit
from characters.sheets.frozen.sheet import Sheet
from characters.xp import ledger
from resolution.engine.commands import Correction
from resolution.journal import journal, storage
from resolution.play.attacks.rules import AdjustHealth, Attack, Hazard
from resolution.play.cast.rules import AddNpcs
from resolution.play.death.rules import DeclareKill, InterruptKill, NarrativeDeath
from resolution.play.fights.rules import EndFight, StartFight
from resolution.play.traveller.rules import Wound
from resolution.story.notes.rules import Note
from tests.resolution.support.evening import HIT, ids, next_session, play, words


def history(evening, name):
    return evening.page("character-history", evening.table.characters[name].pk)


def injuries(evening, name):
    summaries = history(evening, name).context["summaries"]
    return {each.session.number: [scar.words for scar in each.injuries] for each in summaries}


def test_sessions_are_listed_newest_first_with_their_logs(evening):
    next_session(evening)
    page = evening.page("sessions")
    assert page.text.index(evening.url("session-log", 2)) < page.text.index(evening.url("session-log", 1))
    assert "still running · 1 entry" in words(page)


def test_a_log_is_exported_with_its_corrections_and_text_stays_text(evening):
    ana, bo = ids(evening, "Ana", "Bo")
    struck = play(evening, Hazard(victims=(bo,), amount=1, cause="=1+1"))
    play(evening, Correction(entry=struck), Attack(by=ana, target=bo, die=HIT, secret=True))
    reply = evening.page("export-log", 1, format="csv")
    rows = list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert "Session 1.csv" in reply["Content-Disposition"]
    assert [(row["Entry"], row["Stands"], row["Secret"]) for row in rows[2:]] == [
        ("3", "no", "no"),
        ("4", "yes", "no"),
        ("5", "yes", "yes"),
    ]
    assert rows[2]["What happened"] == "'=1+1: 1 damage to Bo."
    assert rows[4]["Consequences"] == "Bo: Health 4 → 3."
    sheet = load_workbook(io.BytesIO(evening.page("export-log", 1, format="xlsx").content)).active
    assert (sheet.max_row, sheet["E4"].value, sheet["E4"].data_type) == (6, "=1+1: 1 damage to Bo.", "s")
    assert evening.page("export-log", 1, format="pdf").status_code == 404


def test_a_character_has_their_sessions_wounds_and_brushes_with_death(evening):
    ana, bo = ids(evening, "Ana", "Bo")
    fight = play(evening, StartFight(fighters=(ana, bo)))
    play(evening, Attack(by=ana, target=bo, die=HIT), EndFight(fight=fight))
    play(evening, Hazard(victims=(bo,), amount=9, cause="Fire"), DeclareKill(by=ana, target=bo))
    play(evening, InterruptKill(target=bo), AdjustHealth(target=bo, amount=1))
    next_session(evening, "Ana")
    next_session(evening, "Bo")
    assert injuries(evening, "Bo") == {
        3: [],
        1: [
            "Ana hits Bo for 1. Bo: Health 4 → 3.",
            "Fire: 9 damage to Bo. Bo: Health 3 → 0. Bo falls unconscious.",
            "Ana declares a kill on Bo.",
            "Ana is interrupted, and Bo lives.",
        ],
    }
    assert "Sessions2 Times wounded2 Times down1 Kills declared on them1" in words(history(evening, "Bo"))
    assert injuries(evening, "Ana") == {2: [], 1: []}


def test_history_follows_corrections(evening):
    ana, bo = ids(evening, "Ana", "Bo")
    wrong = play(evening, AdjustHealth(target=ana, amount=-1))
    amendment = play(evening, Correction(entry=wrong, replacement=AdjustHealth(target=bo, amount=-2)))
    assert (injuries(evening, "Ana"), injuries(evening, "Bo")) == (
        {1: []},
        {1: ["Bo loses 2 Health. Bo: Health 4 → 2."]},
    )
    play(evening, Correction(entry=amendment, undo=True))
    assert (len(injuries(evening, "Ana")[1]), injuries(evening, "Bo")) == (1, {1: []})
    next_session(evening, "Bo")
    play(evening, Correction(entry=2))
    assert list(injuries(evening, "Bo")) == [1]


def test_typed_text_cannot_pass_for_attendance(evening):
    [bo] = ids(evening, "Bo")
    next_session(evening, "Ana")
    text = f'"kind":"join" "{bo}": "kind":"correction"'
    play(evening, Note(text=text), AddNpcs(sheet=Sheet(None, text)))
    assert list(injuries(evening, "Bo")) == [1]


def test_no_old_session_is_loaded(evening, monkeypatch):
    play(evening, AdjustHealth(target=evening.figure("Bo").id, amount=-1))
    next_session(evening)
    journal.clear_cache()
    lines = Mock(wraps=storage.read_entries)
    monkeypatch.setattr(storage, "read_entries", lines)
    assert len(injuries(evening, "Bo")[1]) == 1
    assert {call.args[0].number for call in lines.call_args_list} == {2}


def test_a_death_tonight_xp_and_changes_to_the_sheet(evening):
    bo = evening.table.characters["Bo"]
    after_edit(evening.campaign, evening.gm)
    bo.levels.update(level=2)
    after_edit(evening.campaign, evening.gm, "Training")
    ledger.award([bo], 3, "test", "Costume", evening.gm)
    play(evening, NarrativeDeath(target=str(bo.pk), cause="Airlock"))
    page = words(history(evening, "Bo"))
    for told in (
        "Bo Dead Badge 2",
        "XP to spend 3",
        "Ranged 1 became Ranged 2.",
        "· Training",
    ):
        assert told in page
    assert "Award: Costume" in words(evening.page("spend-xp", bo.pk))


def test_a_travellers_wounds(ship):
    play(ship, Wound(target=ship.figure("Orla").id, points=(2, 0, 0), cause="A fall"))
    assert injuries(ship, "Orla") == {1: ["Orla is wounded: A fall. Orla: STR 7 → 5."]}
