"""`babylon serve` with one more address, the floor: a bare Django view that commits one row.

It has the product's own process, event loop, request handler, database and durability, and no middleware.
"""

from unittest.mock import patch

import uvicorn
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import override_settings
from django.urls import path
from uvicorn.importer import import_from_string

from babylon import cli

FLOOR = "/floor/"


def commit_one_row(request):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO floor (tap) VALUES (%s)", [request.POST["key"]])
    return HttpResponse("ok")


urlpatterns = [path(FLOOR[1:], commit_one_row)]


def with_floor(product):
    from babylon import asgi

    class Bare(type(asgi.django)):
        def resolve_request(self, request):
            request.urlconf = __name__
            return super().resolve_request(request)

    with override_settings(MIDDLEWARE=[]):
        bare = Bare()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS floor (tap text)")
    connection.close()

    async def application(scope, receive, send):
        await (bare if scope.get("path") == FLOOR else product)(scope, receive, send)

    return application


def configure(application, config=uvicorn.Config, **options):
    return config(with_floor(import_from_string(application)), **options)


if __name__ == "__main__":
    with patch("uvicorn.Config", configure):
        cli.main()
