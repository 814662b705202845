import gc
import os

from django import setup
from django.urls import reverse

from babylon.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "babylon.settings")
setup(set_prefix=False)
django = Handler()

# These need Django to be set up.
from babylon import first_run, limits, shutdown, static_files  # noqa: E402
from resolution import live  # noqa: E402

application = limits.limited(django, restore_path=reverse("first-run-restore", args=[first_run.token()]))
application = shutdown.beginning_with(live.hub.close, live.Streams(application))
application = static_files.serve(application)

# What is loaded by now stays for good. Searching it for garbage would only stall a tap now and then.
gc.collect()
gc.freeze()
# At the usual 700, a sixth of a long replay goes on searching states that hold no cycles.
gc.set_threshold(10_000)
