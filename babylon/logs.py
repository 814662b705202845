import logging
import re

SECRET_LINK = re.compile(r"((?:/|%2F)(?:first-run|join|pair|demo|p|wall)(?:/|%2F)+)[\w-]{12,}", re.IGNORECASE)


class WithoutSecrets(logging.Formatter):
    """Works on the finished text, because a link can also sit in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[secret]", super().format(record))


class NotYetExplained(logging.Filter):
    """A failure of the disk or the database gets one line from `views.errors`, and needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
