from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing


def adopt(former_key: str) -> None:
    """Sign restored sessions with our own key, so that GMs' browsers and paired phones stay signed in.

    Taking over the backup's key instead would need every worker to be restarted.
    """
    store = SessionStore()
    # Each session holds a hash of its user's password. A session with an outdated hash is deleted.
    hashes = {
        user._get_session_auth_hash(former_key): user.get_session_auth_hash()  # type: ignore[attr-defined]
        for user in User.objects.all()
    }
    for session in Session.objects.all():
        try:
            data = signing.loads(session.session_data, former_key, store.key_salt)
            data[HASH_SESSION_KEY] = hashes[data[HASH_SESSION_KEY]]
        except (signing.BadSignature, KeyError):
            session.delete()
        else:
            session.session_data = store.encode(data)
            session.save()
