"""Fails any test in which a view writes to a campaign without its lock, and so across a hand-over."""

import re
from functools import cache

from django.db import connection

from babylon.hand_over import campaign_rows

WRITE = re.compile(r'(?:INSERT .*?INTO|UPDATE|DELETE FROM) "(\w+)"')
# What `Campaign.lock` and `journal.lock` ask.
LOCK = re.compile(r'SELECT .*FROM "characters_trip"|SELECT "resolution_gamesession"."revision" AS')
WITHOUT_A_CAMPAIGN = {"new-campaign", "open-campaign", "first-run-open", "first-run-restore"}


@cache
def carried_tables():
    return {model._meta.db_table for model in campaign_rows.copied_models()}


def middleware(get_response):
    def watched(request):
        statements = []

        def note(execute, sql, *rest):
            statements.append((sql, len(connection.atomic_blocks) > outside))
            return execute(sql, *rest)

        outside = len(connection.atomic_blocks)
        with connection.execute_wrapper(note):
            response = get_response(request)
        written = {found[1] for sql, _ in statements if (found := WRITE.match(sql))} & carried_tables()
        if written and request.resolver_match.view_name not in WITHOUT_A_CAMPAIGN:
            is_locked = any(in_transaction and LOCK.match(sql) for sql, in_transaction in statements)
            assert is_locked, f"{request.path} wrote to {written} without a lock"
        return response

    return watched
