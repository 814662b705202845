import json
import os
import sys
import uuid
from urllib.request import Request, urlopen


def call(route, body=None, key=""):
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}", "Idempotency-Key": key}
    data = body and json.dumps(body).encode()
    with urlopen(Request(os.environ["API"] + route, data, headers), timeout=10) as reply:
        return json.load(reply)


badge = int(sys.argv[1])
[victim] = [each for each in call("characters") if each["badge"] == badge]
# If no reply comes, send it again with the same key: it can't be entered twice.
hazard = {"victims": [victim["id"]], "amount": 1, "cause": "Radiation"}
for entry in call("actions/hazard", hazard, key=uuid.uuid4().hex)["entries"]:
    print(entry["words"])
