"""Request size limits. Checked before Django, which stores a whole request before a view can refuse it."""

from typing import Any

from django.template.loader import render_to_string

from resolution.live.exchange import Application, Message, Receive, Send

MB = 1024 * 1024
MAX_BACKUP_MB = 100
MAX_REQUEST_MB = 32


def limit_request_size(application: Application, restore_path: str) -> Application:
    async def guard(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await application(scope, receive, send)
        # The extra 1 MB is for the form's other fields, which are sent with the backup.
        allowed = (MAX_BACKUP_MB + 1 if scope["path"] == restore_path else MAX_REQUEST_MB) * MB
        if int(dict(scope["headers"]).get(b"content-length", 0)) > allowed:
            return await _refuse(send)

        async def counted() -> Message:
            """Count the bytes as they arrive, because a request may have no Content-Length."""
            nonlocal allowed
            message = await receive()
            allowed -= len(message.get("body", b""))
            if allowed < 0:
                await _refuse(send)
                return {"type": "http.disconnect"}
            return message

        return await application(scope, counted, send)

    return guard


async def _refuse(send: Send) -> None:
    page = render_to_string("413.html", {"backup_limit": MAX_BACKUP_MB})
    headers = [(b"content-type", b"text/html; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": page.encode()})
