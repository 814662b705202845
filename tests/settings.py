"""The real settings on a scratch folder. With DATABASE_URL set, the tests run on PostgreSQL."""

import os
import sys
import tempfile

# Even under PYTHONDONTWRITEBYTECODE, or each worker of each run compiles Django anew.
sys.dont_write_bytecode = False

_data_dir = tempfile.TemporaryDirectory(prefix="babylon-tests-")
os.environ["BABYLON_DATA_DIR"] = _data_dir.name
os.environ["BABYLON_SECRET_KEY"] = "only-for-tests"
os.environ.pop("BABYLON_PUBLIC_ADDRESS", None)

from babylon.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
