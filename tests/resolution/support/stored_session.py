"""A running session in the database, entered through the journal."""

from uuid import uuid4

from django.test import Client, TestCase
from django.urls import reverse

from characters.campaigns.edits import after_edit
from resolution.journal import journal, sessions
from resolution.play.cast.rules import Join


def key():
    return uuid4().hex


def committed():
    """Run what waits for a commit, which a test's own transaction never reaches."""
    return TestCase.captureOnCommitCallbacks(execute=True)


def who(character):
    return str(character.pk)


def phone_of(player):
    client = Client()
    client.get(reverse("player-link", args=[player.token]), follow=True)
    return client


class StoredSession:
    def __init__(self, campaign, gm):
        self.campaign, self.gm = campaign, gm
        self.start()

    def start(self):
        cast = self.campaign.characters.values_list("pk", flat=True)
        with committed():
            self.session = sessions.start(self.campaign, self.gm, key(), cast)

    @property
    def timeline(self):
        self.session.refresh_from_db()
        return journal.read(self.session)

    def __getitem__(self, character):
        return self.timeline.state.figures[who(character)]

    def do(self, *commands):
        """The number of the last."""
        for command in commands:
            with committed():
                try:
                    journal.record(self.session, command, self.gm, key())
                except journal.NeedsPreview as preview:
                    journal.record(self.session, command, self.gm, key(), previewed=preview.preview.digest)
        return self.session.revision

    def edit(self, row, **changes):
        type(row).objects.filter(pk=row.pk).update(**changes)
        with committed():
            after_edit(self.campaign, self.gm)

    def end(self):
        with committed():
            sessions.end(self.session, self.gm, key())

    def reopen(self):
        with committed():
            sessions.reopen(self.session, self.gm, key())


def bring_in(session, character, gm):
    sheets = sessions.sheets(session.campaign.characters.filter(pk=character.pk))
    return journal.record(session, Join(sheets=sheets), gm, key())
