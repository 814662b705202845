import logging
import sys

import pytest
from django.urls import URLResolver, get_resolver

from babylon.server.logs import HideSecretsFormatter
from characters.common import tokens


def secret_routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from secret_routes(pattern.url_patterns, route)
        elif ":token>" in route or "<token>" in route:
            yield route


@pytest.mark.parametrize("route", [*secret_routes(get_resolver().url_patterns), "/demo/<token>/"])
def test_no_route_leaves_its_secret_in_a_message_or_a_traceback(route):
    secret = tokens.secret()
    link = route.partition("<")[0] + secret + route.partition("token>")[2]
    try:
        raise ValueError(f"/sign-in/?next={link.replace('/', '%2F')}")
    except ValueError:
        record = logging.LogRecord("django", logging.ERROR, "", 0, "Failed: %s", (link,), sys.exc_info())
    text = HideSecretsFormatter().format(record)
    assert secret not in text
    assert text.count("[secret]") == 2


def test_the_console_uses_that_formatter():
    assert any(
        isinstance(handler.formatter, HideSecretsFormatter) for handler in logging.getLogger().handlers
    )
