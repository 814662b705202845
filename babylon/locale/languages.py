from pathlib import Path

from django.utils.translation import to_language


def available(source: str, locale: Path) -> list[tuple[str, str]]:
    """For LANGUAGES: the source language, and each that has a compiled catalogue.

    With Django's whole list, a browser in any other language would get pages that mix it with English.
    """
    compiled = sorted(to_language(path.parts[-3]) for path in locale.glob("*/LC_MESSAGES/django.mo"))
    return [(code, code) for code in dict.fromkeys([source, *compiled])]
