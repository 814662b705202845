"""Styles and scripts: gzipped once for each version, and cached by browsers permanently."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from babylon.installation import environment


def fingerprint(folder: Path) -> str:
    """A hash of the static files.

    It goes in the folder's name, not in each file's name, so that modules can import each other by relative
    path.
    """
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def collect() -> None:
    folder = environment.data_folder()
    finished = Path(settings.STATIC_ROOT) / "finished"
    with folder.lock("static"):
        if not finished.exists():
            shutil.rmtree(folder.static, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            finished.touch()


def serve(application: Any) -> Any:
    collect()
    return ServeStaticASGI(
        application, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test=lambda path, url: True
    )
