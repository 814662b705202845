import logging
import re

SECRET_LINK = re.compile(
    r"((?:/|%2F)(?:first-run|join|apply|application|pair|demo|p|wall|reached)(?:/|%2F)+)[\w.-]{12,}",
    re.IGNORECASE,
)


class HideSecretsFormatter(logging.Formatter):
    """Hides the tokens of secret links. It edits the formatted text, as a traceback may also hold a link."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[secret]", super().format(record))


class SkipStorageFailures(logging.Filter):
    """Drops the traceback of a disk or database failure. `errors.py` already logs one line for it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
