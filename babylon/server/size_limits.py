"""Request size limits. Checked before Django, which stores a whole request before a view can refuse it."""

import re
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import translation

from babylon.backups.archive import MAX_FIRST_RUN_UPLOAD_GB, MAX_UPLOAD_MB
from resolution.live.exchange import Application, Message, Receive, Send

MB = 1024 * 1024
GB = 1024 * MB
MAX_REQUEST_MB = 32
TAKE_OVER_PATHS = re.compile(r"/(campaigns|c/[^/]+/hand-over)/open/")


def limit_request_size(application: Application, first_run_path: str) -> Application:
    first_run_uploads = (f"{first_run_path}restore/", f"{first_run_path}open/")

    def limit_for(path: str) -> int:
        # The extra 1 MB is for the form's other fields, which are sent with the file.
        if path in first_run_uploads:
            return MAX_FIRST_RUN_UPLOAD_GB * GB + MB
        return (MAX_UPLOAD_MB + 1 if TAKE_OVER_PATHS.fullmatch(path) else MAX_REQUEST_MB) * MB

    async def guard(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await application(scope, receive, send)
        allowed = limit_for(scope["path"])
        if int(dict(scope["headers"]).get(b"content-length", 0)) > allowed:
            return await _refuse(scope, send)

        async def counted() -> Message:
            """Count the bytes as they arrive, because a request may have no Content-Length."""
            nonlocal allowed
            message = await receive()
            allowed -= len(message.get("body", b""))
            if allowed < 0:
                await _refuse(scope, send)
                return {"type": "http.disconnect"}
            return message

        return await application(scope, counted, send)

    return guard


async def _refuse(scope: Any, send: Send) -> None:
    limits = {"campaign_limit": MAX_UPLOAD_MB, "first_run_limit": MAX_FIRST_RUN_UPLOAD_GB}
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        page = render_to_string("413.html", limits)
    headers = [(b"content-type", b"text/html; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": page.encode()})
