import io

from django.urls import reverse
from pytest_django.asserts import assertContains

from babylon.backups import archive, checks, create
from babylon.backups.backup_folder import Reason
from tests.support.clients import signed_in


def test_only_the_administrator_downloads_a_backup(transactional_db, administrator, gm_client):
    kept = reverse("kept-backup", args=[create.add_backup_to_folder(Reason.SESSION_END).stem])
    client = signed_in(administrator)
    assertContains(client.get(reverse("backups")), kept)
    for path in reverse("fresh-backup"), kept:
        assert gm_client.get(path).status_code == 403
        with archive.unpack(io.BytesIO(client.get(path).content)) as backup:
            checks.check_backup(backup)
            assert b"Meridian Station" in backup.database.read_bytes()


def test_no_other_file_can_be_named(administrator):
    assert signed_in(administrator).get(reverse("kept-backup", args=["secret-key"])).status_code == 404
