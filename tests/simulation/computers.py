"""Home and the hall's laptop. Each has a database of its own, and the server runs on one at a time."""

import shutil

from django.contrib.auth.models import User
from django.db import connection

from babylon.backups import tables
from babylon.installation import environment
from resolution.journal import journal
from tests.simulation.invariants import survival
from tests.simulation.invariants.trips import FIRST_ID

HOME, LAPTOP = "home", "the laptop"


class Computers:
    def __init__(self, network, empty_database):
        self.network, self.current = network, HOME
        self._databases = {LAPTOP: empty_database}

    def use(self, name):
        self.network.tell(f"Now at {name}.")
        self.network.server.kill()
        folder = environment.data_folder()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._databases[self.current] = shutil.copyfile(folder.database, folder.path / f"{self.current}.db")
        survival.install(self._databases[name])
        self.current = name
        journal.clear_cache()
        self.network.server.start()


def set_up_laptop(club, has_own_campaign):
    """Returns its administrator. A campaign of its own has the ids that the club's has at home."""
    if has_own_campaign:
        tables.skip_ids(connection, FIRST_ID)
        club.add_another_campaign()
    return User.objects.create_superuser("Keeper")
