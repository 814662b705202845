import io
import json
from unittest.mock import patch
from zipfile import ZipFile

import pytest

from babylon.backups import archive
from babylon.installation.errors import UserError

CONTENT = b"rows and rows " * 50


@pytest.fixture
def good(tmp_path):
    (database := tmp_path / "database").write_bytes(CONTENT)
    archive.pack(database, "key", tmp_path / "good.zip")
    return (tmp_path / "good.zip").read_bytes()


def read(content):
    try:
        with archive.unpack(io.BytesIO(content)) as backup:
            return backup.database.read_bytes()
    except UserError as problem:
        return str(problem)


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w") as zip_file:
        for name, content in members.items():
            zip_file.writestr(name, content)
    return file.getvalue()


def test_a_backup_from_before_https_has_no_certificate():
    manifest = json.dumps({"format": 1, "made_at": "2026-01-01T00:00:00Z", "secret_key": "key"})
    content = zipped({archive.MANIFEST: manifest, archive.DATABASE: CONTENT})
    with archive.unpack(io.BytesIO(content)) as backup:
        assert (backup.database.read_bytes(), backup.certificate) == (CONTENT, "")


def test_a_file_cut_off_anywhere_is_refused(good):
    assert read(good) == CONTENT
    assert {read(good[:end]) for end in range(100, len(good))} == {archive.Fault.DAMAGED}


def test_a_changed_byte_is_refused_or_harmless(good):
    results = {read(good[:at] + bytes([good[at] ^ 0xFF]) + good[at + 1 :]) for at in range(len(good))}
    assert results <= {CONTENT, archive.Fault.DAMAGED, archive.Fault.FOREIGN, archive.Fault.TOO_BIG}


@pytest.mark.parametrize("content", [b"", b"Name,Health", zipped({"xl/workbook.xml": ""})])
def test_a_foreign_file_is_refused(content):
    assert read(content) == archive.Fault.FOREIGN


def test_a_newer_format_is_refused():
    assert read(zipped({archive.MANIFEST: json.dumps({"format": archive.FORMAT + 1})})) == archive.Fault.NEWER


def test_one_that_unpacks_past_the_limit_is_refused(good, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_GB", 0)
    assert read(good) == archive.Fault.TOO_BIG


def test_a_failed_backup_leaves_the_last_one_whole(good, tmp_path):
    with pytest.raises(FileNotFoundError):
        archive.pack(tmp_path / "missing", "key", tmp_path / "good.zip")
    assert (tmp_path / "good.zip").read_bytes() == good
    assert sorted(file.name for file in tmp_path.iterdir()) == ["database", "good.zip"]


def rezipped(good, *folders):
    """As macOS does it."""
    with ZipFile(io.BytesIO(good)) as original:
        files = {name: original.read(name) for name in original.namelist()}
    return zipped(
        {f"__MACOSX/{folders[0]}/._{archive.MANIFEST}": "attributes"}
        | {f"{folder}/{name}": content for folder in folders for name, content in files.items()}
    )


def test_one_that_was_unzipped_and_zipped_again_is_read(good):
    assert read(rezipped(good, "babylon-backup 2")) == CONTENT
    assert read(rezipped(good, "Monday", "Tuesday")) == archive.Fault.SEVERAL


def test_a_folder_that_refuses_writing_is_tried_once(tmp_path):
    with patch("os.open", side_effect=PermissionError) as opened, pytest.raises(PermissionError):
        archive.pack(tmp_path / "database", "key", tmp_path / "stick.zip")
    assert opened.call_count == 1
