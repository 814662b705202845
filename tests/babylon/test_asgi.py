import subprocess
import sys

START = """
import os, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
import babylon.asgi, babylon.urls
print(*sys.modules)
"""


def test_a_server_in_play_loads_no_library_for_workbooks_or_heic():
    started = subprocess.run([sys.executable, "-c", START], capture_output=True, text=True, check=True)
    loaded = set(started.stdout.split())
    assert "resolution.pages.desk.views" in loaded
    assert not loaded & {"openpyxl", "odfdo", "xlrd", "pillow_heif"}
