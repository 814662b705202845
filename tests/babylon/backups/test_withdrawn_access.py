"""A restore gives back nothing that was taken away, whichever side is the newer."""

from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse

from babylon.backups import create
from characters.accounts import authentication, members
from characters.accounts.roles import CrewRole
from characters.joining import applications
from characters.models import Campaign, Character, DoorCode, Member, Phone, Player, Prop, Withdrawal
from characters.players import erasure, phones, player_links
from resolution.journal import journal, sessions
from resolution.models import Entry
from tests.babylon.backups.helpers import all_rows, restore
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, CharacterFactory, MemberFactory, PlayerFactory, UserFactory

pytestmark = pytest.mark.django_db(transaction=True)

NEW_PASSWORD = "a quite different phrase"
RELEASED = Path(__file__).parents[2] / "resolution/stored/format-1-supplies.zip"
slow_on_postgres = pytest.mark.skipif(
    connection.vendor == "postgresql", reason="each backup of PostgreSQL runs every migration"
)


@pytest.fixture
def back_up(tmp_path):
    def made():
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.zip"
        create.write_backup(file)
        return file

    return made


@pytest.fixture
def player(campaign):
    return PlayerFactory(campaign=campaign, name="Robin Vale")


def copy_onto_an_empty_desk(file):
    Withdrawal.objects.all().delete()
    restore(file)


def post(client, route, *args, **data):
    assert client.post(reverse(route, args=args), data).status_code == 302


def is_signed_in(client):
    return client.get(reverse("campaigns")).status_code == 200


def role_of(user):
    return Member.objects.filter(user=user).values_list("role", flat=True).first()


def set_role(user, role):
    members.change_role(Member.objects.get(user=user), role)


def set_password(user, password):
    user.set_password(password)
    authentication.save_password(user)


def has_password(user, password):
    return User.objects.get(pk=user.pk).check_password(password)


def test_dead_links_and_tokens_stay_dead_and_the_others_work(campaign, gm, gm_client, player, back_up):
    at = campaign.public_id
    revoked, used, waiting = (campaign.invitations.create(made_by=gm) for _ in range(3))
    lost, kept = (player.phones.create(joined_with=token) for token in (player.token, "a door code"))
    old_prop, prop = (Prop(campaign=campaign, made_by=gm) for _ in range(2))
    old_prop.issue(), prop.issue()
    bystander = PlayerFactory(campaign=campaign)
    door_code = gm.door_codes.create(player=bystander)
    applications.set_open(campaign, True)
    file = back_up()

    post(gm_client, "revoke-invitation", at, revoked.pk)
    members.accept_invitation(used, UserFactory())
    post(gm_client, "revoke-prop", at, old_prop.pk)
    post(gm_client, "revoke-wall", at)
    post(gm_client, "set-join-link", at, open="1")
    phones.sign_out(lost)
    DoorCode.objects.update(is_used=True)
    restore(file)

    assert list(campaign.invitations.all()) == [waiting]
    assert list(Prop.objects.all()) == [prop]
    assert list(Phone.objects.all()) == [kept]
    assert not Campaign.objects.filter(wall_token=campaign.wall_token).exists()
    assert not Campaign.objects.filter(join_token=campaign.join_token).exists()
    assert not phones.player_by_token(player.token)
    assert not Player.objects.filter(code=player.code).exists()
    assert not phones.player_by_token(door_code.token)
    assert phones.player_by_token(bystander.token) == bystander
    assert list(Player.objects.filter(needs_new_card=True)) == [player]


def test_signed_out_browsers_and_unpaired_phones_stay_out(campaign, gm, gm_client, back_up):
    borrowed, phone = signed_in(gm), Client()
    pairing = gm.pairings.create(campaign=campaign)
    post(phone, "pair", pairing.token)
    copied = Client()
    copied.cookies["sessionid"] = borrowed.cookies["sessionid"].value
    file = back_up()
    post(borrowed, "sign-out")
    post(gm_client, "end-pairing", campaign.public_id, pairing.pk)
    restore(file)
    assert [is_signed_in(each) for each in (gm_client, copied, phone)] == [True, False, False]


def test_a_changed_password_stays_changed(gm, gm_client, back_up):
    elsewhere = signed_in(gm)
    file = back_up()
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    post(gm_client, "change-password", old_password=PASSWORD, **new)
    restore(file)
    assert has_password(gm, NEW_PASSWORD)
    assert not is_signed_in(elsewhere)


@slow_on_postgres
def test_the_later_of_two_sides_passwords_stands(gm, back_up):
    start = back_up()
    set_password(gm, "the earlier")
    earlier = back_up()
    copy_onto_an_empty_desk(start)
    set_password(gm, "the later")
    later = back_up()
    for here, brought in ((earlier, later), (later, earlier)):
        copy_onto_an_empty_desk(here)
        restore(brought)
        assert has_password(gm, "the later")


def test_a_member_has_no_more_than_the_backup_gives_and_nothing_taken_since(campaign, back_up):
    histories = [
        (["gm", None], None),
        (["gm", "door"], "door"),
        (["medic", "door"], "door"),
        (["gm", "door", "gm"], "gm"),
        (["door", "gm", "marshal"], "door"),
        (["gm", None, "medic"], "medic"),
    ]
    users = [MemberFactory(campaign=campaign, role=roles[0]).user for roles, _ in histories]
    file = back_up()
    for user, (roles, _) in zip(users, histories, strict=True):
        for role in roles[1:]:
            if role is None:
                members.remove(Member.objects.get(user=user))
            elif role_of(user):
                set_role(user, CrewRole(role))
            else:
                MemberFactory(campaign=campaign, user=user, role=role)
    restore(file)
    assert [role_of(user) for user in users] == [expected for _, expected in histories]


@slow_on_postgres
def test_a_newer_backup_comes_back_whole(campaign, gm, colleague, player, back_up):
    """A spare laptop holds last month's data, or a host the data from before a game in the hall."""
    members.remove(Member.objects.get(user=colleague))
    set_password(gm, "last month's")
    erasure.erase(player, gm, {})
    last_month = back_up()
    MemberFactory(campaign=campaign, user=colleague)
    set_password(gm, NEW_PASSWORD)
    Player.objects.update(name="Someone Else")
    members.replace_wall_link(campaign)
    player.phones.create()
    newer, expected = back_up(), all_rows()

    copy_onto_an_empty_desk(last_month)
    restore(newer)
    assert all_rows() == expected


@slow_on_postgres
def test_what_either_side_took_away_stays_away(campaign, gm, colleague, player, back_up):
    start = back_up()
    player_links.replace_link(player)
    members.record_shown(campaign, colleague, [player.token])
    newcomer = MemberFactory(campaign=campaign).user
    hall = back_up()
    copy_onto_an_empty_desk(start)
    members.remove(Member.objects.get(user=colleague))
    restore(hall)
    assert (role_of(colleague), role_of(newcomer)) == (None, "gm")
    assert not phones.player_by_token(player.token)


@slow_on_postgres
def test_restores_in_a_row_forget_nothing_and_invent_nothing(campaign, gm, back_up):
    before_joining = back_up()
    member = MemberFactory(campaign=campaign)
    joined = back_up()
    members.remove(member)
    removed = back_up()
    MemberFactory(campaign=campaign, user=member.user, role="door")
    invited_again, expected = back_up(), all_rows()

    copy_onto_an_empty_desk(removed)
    restore(before_joining)
    restore(joined)
    assert role_of(member.user) is None
    assert Withdrawal.objects.count() == 1
    restore(invited_again)
    assert all_rows() == expected


@slow_on_postgres
def test_a_revocation_lasts_unless_it_is_undone(gm, player, back_up):
    token, phone = player.token, player.phones.create()
    start = back_up()
    player_links.revoke(player, gm)
    revoked = back_up()
    assert player_links.undo_revocation(player, gm, player.revocation.pk)
    undone = back_up()

    def is_let_in():
        return [bool(phones.player_by_token(token)), Phone.signed_in().contains(phone)]

    restore(start)
    assert is_let_in() == [True, True]
    copy_onto_an_empty_desk(revoked)
    restore(undone)
    assert is_let_in() == [True, True]
    copy_onto_an_empty_desk(revoked)
    restore(start)
    assert is_let_in() == [False, False]


def test_an_erased_player_stays_erased(campaign, gm, player, back_up):
    own = CharacterFactory(campaign=campaign, player=player, gm_notes="Lives at 4 Mill Lane. Owes 5 credits.")
    other = CharacterFactory(campaign=campaign, gm_notes="Robin Vale is late")
    bird = CharacterFactory(campaign=campaign, gm_notes="Keeps a Robin in a cage")
    session = sessions.start(campaign, gm, "start")
    file = back_up()
    player_links.replace_link(player)
    erasure.erase(player, gm, {own.pk: "Owes 5 credits."}, [each.key for each in erasure.mentions(player)])
    restore(file)
    assert Player.objects.get(pk=player.pk).name == ""
    notes = [Character.objects.get(pk=each.pk).gm_notes for each in (own, other, bird)]
    assert notes == ["Owes 5 credits.", "[…] is late", "Keeps a Robin in a cage"]
    session.refresh_from_db()
    assert not journal.read(session).disputed


@slow_on_postgres
def test_another_player_who_has_the_same_id_is_not_erased(campaign, gm, back_up):
    start = back_up()
    in_hall = PlayerFactory(campaign=campaign, name="Robin Vale")
    hall = back_up()
    restore(start)
    erasure.erase(PlayerFactory(campaign=campaign, name="Robin Vale", pk=in_hall.pk), gm, {})
    restore(hall)
    assert Player.objects.get().name == "Robin Vale"


def test_withdrawals_reach_a_backup_from_before_they_were_recorded():
    restore(RELEASED)
    names, entries = sorted(Player.objects.values_list("name", flat=True)), Entry.objects.count()
    erased = Player.objects.exclude(name="").first()
    names[names.index(erased.name)] = ""
    erasure.erase(erased, User.objects.first(), {})
    restore(RELEASED)
    assert sorted(Player.objects.values_list("name", flat=True)) == sorted(names)
    # The first edit since that release adds one, which gives a lasting condition its saved row.
    assert Entry.objects.count() == entries + 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite stores broken text")
def test_damaged_rows_stop_neither_the_restore_nor_the_withdrawals(campaign, colleague, player, back_up):
    CharacterFactory(campaign=campaign, player=player)
    file = back_up()
    members.remove(Member.objects.get(user=colleague))
    with connection.cursor() as cursor:
        cursor.execute("UPDATE characters_character SET gm_notes = CAST(x'ff' AS TEXT)")
    restore(file)
    assert (Character.objects.get().gm_notes, role_of(colleague)) == ("", None)


@slow_on_postgres
def test_restoring_the_wrong_file_first_locks_nobody_out(campaign, back_up):
    before_jo = back_up()
    jo = MemberFactory(campaign=campaign).user
    with_jo = back_up()
    set_password(jo, NEW_PASSWORD)
    set_role(jo, CrewRole.MARSHAL)
    restore(before_jo)
    restore(with_jo)
    assert (has_password(jo, NEW_PASSWORD), role_of(jo)) == (True, "marshal")


@slow_on_postgres
def test_an_application_that_was_withdrawn_or_whose_player_was_erased_stays_gone(campaign, gm, back_up):
    withdrawn, erased, _kept = (
        campaign.applications.create(
            token=name, answers={"player_name": name, "name": name}, portrait=b"face"
        )
        for name in ("Sam", "Kit", "Lee")
    )
    file = back_up()
    applications.withdraw(withdrawn)
    erasure.erase(applications.approve(erased, erased.version, gm, {}), gm, {})
    restore(file)
    assert [(each.token, bytes(each.portrait)) for each in campaign.applications.all()] == [("Lee", b"face")]
