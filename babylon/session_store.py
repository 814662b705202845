from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone


class SessionStore(db.SessionStore):
    """Django's own, but for a sign-in that holds: every tap reads one, and the ORM is slow to ask for it."""

    def load(self) -> dict[str, object]:
        sql = "SELECT * FROM django_session WHERE session_key = %s"
        for row in Session.objects.raw(sql, [self.session_key]):
            if row.expire_date > timezone.now():
                return self.decode(row.session_data)
        return super().load()
