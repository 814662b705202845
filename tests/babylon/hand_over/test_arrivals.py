"""Which files are taken in, and what an edited one can't do."""

import gc
import json
from types import GeneratorType

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from babylon.backups import trips_under_way
from babylon.hand_over import moves, packing
from characters import models
from characters.accounts import members, withdrawals
from characters.players import erasure, player_links
from resolution.journal import journal, sessions, storage
from resolution.models import Scene
from resolution.story.notes.rules import Note
from resolution.story.scenes.rules import StartScene
from tests.babylon.backups.test_archive import zipped
from tests.babylon.hand_over.computers import all_rows, here
from tests.babylon.hand_over.helpers import assert_refused
from tests.resolution.support.stored_session import key, phone_of
from tests.support import factories


@pytest.fixture
def in_hall(computers, club, rivals, gm):
    return computers.move(club.campaign, "laptop", gm)


@pytest.fixture
def sent(computers, in_hall):
    """The file for home, at home."""
    factories.CharacterFactory(campaign=in_hall, name="Newcomer")
    content = computers.hand_over(in_hall)
    computers.use("home")
    return content


def accounts():
    return {model: all_rows()[model] for model in (User, models.Member, models.Invitation, models.Pairing)}


def test_home_makes_a_backup_first_and_unlocks(computers, club, sent, backups):
    backups.side_effect = lambda reason: seen.append(
        club.campaign.characters.filter(name="Newcomer").exists()
    )
    seen = []
    home = computers.take_over(sent)
    assert seen == [False]
    assert home.characters.filter(name="Newcomer").exists()
    assert not home.is_read_only


def test_nothing_changes_if_the_backup_fails(computers, sent, backups):
    backups.side_effect, before = OSError, all_rows()
    with pytest.raises(OSError):  # noqa: PT011
        computers.take_over(sent)
    assert all_rows() == before


def test_the_same_file_twice_does_nothing_on_either_side(computers, club):
    for place in ("laptop", "home"):
        content, again = computers.hand_over(club.campaign), computers.hand_over(club.campaign)
        computers.use(place)
        factories.CharacterFactory(campaign=computers.take_over(content))
        before = all_rows()
        computers.take_over(content)
        computers.take_over(again)
        assert all_rows() == before


def test_last_months_files_are_out_of_date(computers, club):
    first_out = computers.hand_over(club.campaign)
    assert_refused(computers, first_out, "made here")
    computers.use("laptop")
    first_home = computers.hand_over(computers.take_over(first_out))
    assert_refused(computers, first_out, "out of date")
    assert_refused(computers, first_home, "didn’t leave from here")
    computers.use("home")
    second_out = computers.hand_over(computers.take_over(first_home))
    assert_refused(computers, first_home, "out of date")
    computers.use("laptop")
    assert not computers.take_over(second_out).is_read_only
    assert models.Campaign.objects.count() == 1
    assert_refused(computers, first_out, "out of date")


def test_a_file_for_another_home_or_campaign_is_refused(computers, rivals, sent):
    assert_refused(computers, sent, "another campaign", only=rivals.campaign)
    computers.use("stranger")
    assert_refused(computers, sent, "didn’t leave from here")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL doesn't roll its counters back.")
def test_a_refused_file_leaves_the_laptops_id_counters_alone(computers, club):
    sql = "UPDATE characters_trip SET last_id = 9999999999; UPDATE resolution_gamesession SET revision = 99"
    content = computers.edited(computers.hand_over(club.campaign), sql)
    computers.use("laptop")
    assert_refused(computers, content, "damaged")
    assert factories.CampaignFactory().pk < 100


@pytest.mark.parametrize("made_home", [False, True])
def test_restoring_last_months_hall_backup_unlocks_nothing(computers, in_hall, made_home):
    last_month = models.Trip.objects.get()
    if made_home:
        moves.make_home(in_hall, in_hall.trip.version)
    else:
        computers.move(computers.move(in_hall, "home"), "laptop")
    computers.hand_over(in_hall)
    current = list(trips_under_way.READ_ONLY.all())
    models.Trip.objects.all().delete()
    last_month.save()
    with trips_under_way.kept(current):
        assert not here(in_hall).is_read_only
    assert here(in_hall).is_read_only
    assert (here(in_hall).trip.key == last_month.key) != made_home


def test_a_file_never_replaces_a_campaign_that_lives_here(computers, club):
    content = computers.hand_over(club.campaign)
    computers.use("laptop")
    factories.CampaignFactory(public_id=club.campaign.public_id)
    assert_refused(computers, content, "has its own")


def test_cut_off_foreign_and_newer_files_are_refused(computers, sent):
    for end in (200, len(sent) // 2, len(sent) - 1):
        assert_refused(computers, sent[:end], "cut off")
    for content in (b"", b"Name,Skill", zipped({"a.txt": "a"})):
        assert_refused(computers, content, "not a campaign’s")
    migration = (
        "INSERT INTO django_migrations (app, name, applied) VALUES ('characters', 'later', '2100-01-01')"
    )
    for content in (zipped({packing.MANIFEST: json.dumps({"format": 2})}), computers.edited(sent, migration)):
        assert_refused(computers, content, "newer Babylon Desk")


def test_a_copy_that_turns_up_after_it_was_taken_back_is_refused_and_not_lost(computers, club, gm, in_hall):
    factories.CharacterFactory(campaign=in_hall, name="Newcomer")
    computers.use("home")
    moves.take_back(here(club.campaign), gm, here(club.campaign).trip.version)
    next_month = computers.hand_over(club.campaign)
    moves.take_back(here(club.campaign), gm, here(club.campaign).trip.version)
    computers.use("laptop")
    assert_refused(computers, next_month, "Send it home first")
    late = computers.hand_over(in_hall)
    assert here(in_hall).characters.filter(name="Newcomer").exists()
    computers.use("home")
    assert_refused(computers, late, "out of date")


def test_a_file_is_too_late_once_the_campaign_was_taken_back(computers, club, gm, sent):
    moves.take_back(here(club.campaign), gm, here(club.campaign).trip.version)
    assert_refused(computers, sent, "too late")


def test_a_laptop_can_become_the_home_and_hand_over_in_turn(computers, in_hall):
    moves.make_home(in_hall, in_hall.trip.version)
    assert computers.move(in_hall, "new host").characters.count() == 2


def test_no_edit_changes_an_account_or_a_role(computers, club, outsider, sent):
    before = accounts()
    sql = """
        UPDATE auth_user SET is_superuser = 1, is_active = 1, password = 'known';
        UPDATE characters_member SET role = 'door';
        INSERT INTO characters_invitation (token, label, role, made_at, campaign_id, made_by_id)
            SELECT 'known', '', 'gm', '2100-01-01', campaign_id, user_id FROM characters_member LIMIT 1;
    """
    computers.take_over(computers.edited(sent, sql))
    assert accounts() == before


@pytest.mark.slow
def test_no_edit_reaches_another_campaign(computers, club, rivals, sent):
    theirs, ours = rivals.rows, club.rows
    models.Campaign.objects.filter(pk=rivals.campaign.pk).update(join_token="theirs")
    first = club.session.entries.first()

    def checksum_with(version):
        return storage._checksum(first.number, first.key, version, first.kind, first.command, first.outcome)

    their_campaign = f"""
        CREATE TEMP TABLE c AS SELECT * FROM characters_campaign;
        UPDATE c SET id = {rivals.campaign.pk}, public_id = 'x', wall_token = 'x';
        INSERT INTO characters_campaign SELECT * FROM c;
    """
    for sql in (
        f"UPDATE characters_character SET id = {theirs['npc'].pk} WHERE name = 'Newcomer'",
        f"UPDATE characters_character SET player_id = {theirs['player'].pk}",
        f"""{their_campaign}
            INSERT INTO characters_faction (id, name, key, campaign_id)
                VALUES ({theirs["faction"].pk}, 'x', 'x', {rivals.campaign.pk});
            UPDATE characters_character SET faction_id = {theirs["faction"].pk}""",
        f"UPDATE characters_player SET token = '{theirs['player'].token}'",
        f"UPDATE characters_trip SET id_shift = {ours['campaign'].pk - rivals.campaign.pk}",
        "UPDATE characters_campaign SET join_token = 'theirs'",
        "UPDATE characters_campaign SET rules = 'chess'",
        "UPDATE characters_character SET health = 'lots'",
        "UPDATE characters_trip SET accounts = '[1]'",
        "UPDATE resolution_entry SET command = '{'",
        "UPDATE resolution_gamesession SET revision = 9223372036854775807",
        f"UPDATE resolution_entry SET format = 0.5, checksum = {checksum_with(0.5)} WHERE number = 1",
        "CREATE VIEW endless AS SELECT 1",
    ):
        assert_refused(computers, computers.edited(sent, sql), "damaged")
    assert_refused(
        computers, computers.edited(sent, "UPDATE resolution_entry SET at = '2100-01-01'"), "clock"
    )


def test_an_entry_that_names_another_campaigns_scene_leaves_it_alone(club, rivals, gm):
    journal.record(club.session, StartScene(scene=rivals.rows["scene"].pk, title="Theirs"), gm, key())
    assert not Scene.objects.exclude(played_in=None)


def test_the_log_keeps_everyones_name_and_home_gains_no_account_that_works(computers, club, gm, in_hall):
    guest = factories.MemberFactory(campaign=in_hall, user__username="outsider").user
    for user in (User.objects.get(username="gm"), guest):
        journal.record(sessions.running(in_hall), Note(text="Hello"), user, key())
    home = computers.move(in_hall, "home")
    own, other = (entry.author for entry in sessions.running(home).entries.filter(kind="note"))
    assert own == gm
    assert (other.username, other.is_active, other.has_usable_password()) == ("outsider (hall)", False, False)
    assert not other.memberships.exists()


def test_a_namesake_on_the_laptop_gets_nothing_of_the_campaign(computers, club, administrator):
    content = computers.hand_over(club.campaign)
    computers.use("laptop")
    namesake = factories.MemberFactory(user__username="GM").user
    in_hall = computers.take_over(content)
    roles = dict(in_hall.members.values_list("user__username", "role"))
    assert (roles["gm-2"], roles["administrator"]) == ("gm", "gm")
    assert not in_hall.members.filter(user=namesake)
    assert not User.objects.filter(is_superuser=True)
    count = User.objects.count()
    computers.move(computers.move(in_hall, "home"), "laptop")
    assert User.objects.count() == count


def test_phones_at_home_stay_signed_in_unless_shut_out_in_the_hall(computers, club, gm):
    lost, careful = club.rows["player"], factories.PlayerFactory(campaign=club.campaign)
    phones, page = (phone_of(lost), phone_of(careful)), reverse("phone", args=[club.campaign.public_id])
    assert [phone.get(page).status_code for phone in phones] == [200, 200]
    in_hall = computers.move(club.campaign, "laptop")
    player_links.revoke(in_hall.players.get(token=lost.token), User.objects.get(username="gm"))
    computers.move(in_hall, "home")
    assert [phone.get(page).status_code for phone in phones] == [404, 200]
    assert models.Withdrawal.objects.filter(subject=withdrawals.digest(lost.token)).exists()


@pytest.mark.parametrize("then_deleted", [False, True])
def test_an_erasure_in_the_hall_is_recorded_at_home(computers, club, gm, then_deleted):
    player = club.rows["player"]
    LogEntry.objects.log_actions(gm.pk, [player], 2)
    in_hall = computers.move(club.campaign, "laptop")
    erasure.erase(in_hall.players.get(), None, {})
    if then_deleted:
        in_hall.players.all().delete()
    assert not computers.move(in_hall, "home").players.exclude(name="")
    assert models.Withdrawal.objects.filter(kind="erasure", subject=withdrawals.player_subject(player))
    assert not LogEntry.objects.exists()


def test_a_file_cannot_say_how_to_undo_an_import(computers, club, sent):
    sql = f"""
        INSERT INTO characters_lastimport (at, summary, trace, campaign_id)
            VALUES ('2100-01-01', '', '{{}}', {club.campaign.pk})
    """
    computers.take_over(computers.edited(sent, sql))
    assert not models.LastImport.objects.exists()


def test_removing_crew_at_home_replaces_the_links_that_they_saw_in_the_hall(computers, club, in_hall):
    member, token = club.rows["member"], club.rows["player"].token
    members.record_shown(in_hall, User.objects.get(username=member.user.username), [token])
    computers.move(in_hall, "home")
    assert members.remove(models.Member.objects.get(pk=member.pk)).players == 1


def test_a_prop_from_the_hall_belongs_to_whoever_brings_it_home(computers, club, gm, in_hall):
    other = club.rows["member"].user
    in_hall.props.create(name="Door", token_hash="door", made_by=User.objects.get(username="gm"))
    in_hall.props.update(made_by=User.objects.get(username="gm"))
    content = computers.hand_over(in_hall)
    computers.use("home")
    home = computers.take_over(content, by=other)
    assert dict(home.props.values_list("name", "made_by")) == {
        "Door": other.pk,
        club.rows["prop"].name: gm.pk,
    }


def test_a_laptop_forgets_play_that_home_never_got(
    computers, club, gm, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(journal, "clear_cache", lambda: None)
    in_hall = computers.move(club.campaign, "laptop")
    with django_capture_on_commit_callbacks(execute=True):
        journal.record(sessions.running(in_hall), Note(text="Lost"), None, key())
    computers.hand_over(in_hall)
    computers.use("home")
    moves.take_back(here(club.campaign), gm, here(club.campaign).trip.version)
    again = computers.move(club.campaign, "laptop")
    assert journal.read(sessions.running(again)).revision == sessions.running(again).revision


def test_a_refused_file_leaves_no_cursor_open(computers, club, sent):
    edited = computers.edited(sent, "UPDATE characters_character SET health = 'lots'")
    assert_refused(computers, edited, "damaged")
    paused = [each for each in gc.get_objects() if type(each) is GeneratorType and each.gi_suspended]
    assert "cursor_iter" not in [each.__name__ for each in paused]
