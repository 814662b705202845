"""Every model is carried, or is left behind for a reason."""

import sqlite3
from contextlib import closing

from django.apps import apps
from django.contrib.auth.models import User

from babylon.hand_over import campaign_rows
from tests.babylon.hand_over.computers import database_bytes, rows_of
from tests.babylon.hand_over.helpers import fill_every_table

OF_THE_INSTALLATION = {"Withdrawal", "SentForm", "CodeGuess", "PhoneArrival"}
LEFT_BEHIND = {"Invitation", "Pairing", "Phone", "DoorCode", "Revocation", "Presence", "LastImport"}
OURS = [each for each in apps.get_models(True) if each._meta.app_label in ("characters", "resolution")]


def test_the_file_has_every_row_of_every_model_that_is_not_listed_here(computers, club, gm):
    fill_every_table(club, gm)
    content = computers.hand_over(club.campaign, gm)
    (computers.folder / "database").write_bytes(database_bytes(content))
    with closing(sqlite3.connect(computers.folder / "database")) as database:
        for model in OURS:
            [(in_file,)] = database.execute(f'SELECT count(*) FROM "{model._meta.db_table}"')
            if model.__name__ in OF_THE_INSTALLATION | LEFT_BEHIND:
                assert not in_file, model
            else:
                assert in_file == model._base_manager.count() > 0, model


def test_no_carried_row_refers_to_one_that_stays():
    carried = campaign_rows.copied_models()
    targets = {target for model in carried for _key, target in campaign_rows.foreign_keys(model)}
    assert targets <= {*carried, User}


def test_every_row_comes_back_as_it_left(computers, club, gm):
    fill_every_table(club, gm)
    before = rows_of(club.campaign)
    in_hall = computers.move(club.campaign, "laptop", gm)
    assert rows_of(computers.move(in_hall, "home")) == before


def test_the_file_holds_no_password_sign_in_or_other_campaign(computers, club, rivals, gm, outsider):
    gm.email = "gm@example.org"
    gm.set_password("correct horse")
    gm.save()
    player = club.rows["player"]
    phone, code = player.phones.create(joined_with=""), player.door_codes.create(made_by=gm)
    stored = database_bytes(computers.hand_over(club.campaign, gm))
    own = (gm.password, gm.email, phone.token, code.token, club.rows["invitation"].token)
    others = ("Rival", outsider.username, rivals.campaign.public_id, rivals.rows["player"].token)
    assert player.token.encode() in stored
    assert [each for each in (*own, club.rows["pairing"].token, *others) if each.encode() in stored] == []
