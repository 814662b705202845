from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Time for the last reply to leave.
GRACE_SECONDS = 0.25


class QuickClosingProtocol(HttpToolsProtocol):
    """Drops TLS connections at shutdown. A clean close would wait for idle browsers and sleeping phones."""

    def shutdown(self) -> None:
        super().shutdown()
        if self.scheme == "https":
            self._drop_once_answered()

    def _drop_once_answered(self) -> None:
        answered = self.cycle is None or self.cycle.response_complete
        self.loop.call_later(GRACE_SECONDS, self.transport.abort if answered else self._drop_once_answered)
