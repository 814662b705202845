from http import HTTPStatus

from resolution.api import schemas


class ProblemError(Exception):
    """Answered as a `Problem`."""

    def __init__(
        self, status: HTTPStatus, code: str, message: str, fields: dict[str, list[str]] | None = None
    ) -> None:
        self.status = status
        self.problem = schemas.Problem(code=code, message=message, fields=fields or {})
