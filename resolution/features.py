"""Each folder in `play`, `story` and `pages` is a feature. Nothing lists them: they are found here."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec

GROUPS = ("resolution.play", "resolution.story", "resolution.pages")


def import_all(module: str) -> None:
    """Import that module of each feature that has one, which registers its commands, words or forms."""
    for group in GROUPS:
        for feature in pkgutil.iter_modules(import_module(group).__path__, prefix=f"{group}."):
            if feature.ispkg and find_spec(name := f"{feature.name}.{module}"):
                import_module(name)
