import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from babylon.installation import certificate
from babylon.installation.folder import DataFolder


@pytest.fixture
def folder(tmp_path):
    certificate.ensure(folder := DataFolder(tmp_path))
    return folder


def generated(days_ago):
    return certificate.generate(datetime.now(UTC) - timedelta(days=days_ago))


def test_it_is_what_ios_asks_for_and_can_vouch_for_no_other_site(folder):
    public = x509.load_pem_x509_certificate(certificate.public_pem(folder))
    extension = public.extensions.get_extension_for_class
    assert public.not_valid_after_utc - public.not_valid_before_utc <= timedelta(days=825)
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert list(extension(x509.SubjectAlternativeName).value) == [x509.DNSName("babylon-desk.internal")]
    assert not extension(x509.BasicConstraints).value.ca


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_owner_can_read_the_key(folder):
    assert folder.certificate_file.stat().st_mode & 0o777 == 0o600
    folder.certificate_file.chmod(0o644)
    certificate.ensure(folder)
    assert folder.certificate_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("days_ago", "kept"), [(0, True), (800, True), (815, False), (900, False)])
def test_it_is_kept_until_it_is_about_to_run_out(folder, caplog, days_ago, kept):
    folder.certificate_file.write_text(pem := generated(days_ago))
    certificate.ensure(folder)
    assert (certificate.read(folder) == pem) == kept
    assert ("has run out" in caplog.text) != kept
    assert certificate.is_usable(certificate.read(folder))


def test_a_damaged_file_is_replaced(folder, caplog):
    good, begin = folder.certificate_file.read_bytes(), b"-----BEGIN CERTIFICATE"
    anothers_key = generated(0).encode().partition(begin)[0] + good[good.index(begin) :]
    for damaged in b"", b"\xff" * 900, good[:-80], good[good.index(begin) :], anothers_key:
        caplog.clear()
        folder.certificate_file.write_bytes(damaged)
        certificate.ensure(folder)
        assert certificate.is_usable(certificate.read(folder))
        assert "was damaged" in caplog.text


def test_no_changed_character_is_an_error_or_goes_unnoticed_in_the_certificate(folder):
    good, public = certificate.read(folder), certificate.public_pem(folder)
    for at, old in enumerate(good):
        folder.certificate_file.write_text(good[:at] + ("B" if old == "A" else "A") + good[at + 1 :])
        assert certificate.public_pem(folder) in (None, public)


def test_a_backup_with_no_good_certificate_leaves_ours(folder):
    ours = certificate.read(folder)
    for theirs in "", "é", generated(900):
        certificate.restore(folder, theirs)
        assert certificate.read(folder) == ours
