"""A hook for closing the event streams when the server is told to stop.

uvicorn sends its shutdown event only after open connections close, and a stream never ends by itself.
"""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from uvicorn.server import HANDLED_SIGNALS

from resolution.live.exchange import Application, Receive, Send


def call_on_stop_signal(callback: Callable[[], None], application: Application) -> Application:
    """Call `callback` as soon as this worker is told to stop."""

    async def wrapped(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            loop = asyncio.get_running_loop()

            def handle(uvicorn_handler: Any, number: int, frame: FrameType | None) -> None:
                loop.call_soon_threadsafe(callback)
                uvicorn_handler(number, frame)

            for number in HANDLED_SIGNALS:
                signal.signal(number, partial(handle, signal.getsignal(number)))
        await application(scope, receive, send)

    return wrapped
