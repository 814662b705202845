from unittest.mock import Mock

import pytest

from babylon.backups import create
from tests.babylon.hand_over.computers import Computers, last_ids, set_last_ids
from tests.cross_cutting.access.conftest import club, rivals  # noqa: F401


@pytest.fixture
def backups(monkeypatch):
    """A real one can't be made within a test's transaction. The tests of the commands make them."""
    monkeypatch.setattr(create, "add_backup_to_folder", made := Mock())
    return made


@pytest.fixture
def computers(db, tmp_path, backups):
    # PostgreSQL doesn't roll these back.
    ids = last_ids()
    yield Computers(tmp_path)
    set_last_ids(ids)
