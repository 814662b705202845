"""The ASGI application: Django, inside wrappers. A request meets the last wrapper first."""

import os

from django import setup
from django.conf import settings

from babylon.server.handler import SingleThreadHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "babylon.settings")
setup(set_prefix=False)
django = SingleThreadHandler()

# These need Django to be set up.
from babylon.server import size_limits, static_files  # noqa: E402
from babylon.server.first_run import link  # noqa: E402
from babylon.server.https import plain_http  # noqa: E402
from babylon.server.process import shutdown  # noqa: E402
from resolution import live  # noqa: E402

application = size_limits.limit_request_size(django, link.path())
application = shutdown.call_on_stop_signal(live.hub.close, live.Streams(application))
application = static_files.serve(application)
if settings.HTTPS_PORT:
    application = plain_http.restrict_plain_http(application)
