from http import HTTPStatus

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from resolution.api import schemas


class ProblemError(Exception):
    """Answered as a `Problem`."""

    def __init__(
        self, status: HTTPStatus, code: str, message: str, fields: dict[str, list[str]] | None = None
    ) -> None:
        self.status = status
        self.problem = schemas.Problem(code=code, message=message, fields=fields or {})


class WrongFieldsError(ProblemError):
    def __init__(self, faults: dict[str, list[str]]) -> None:
        super().__init__(HTTPStatus.UNPROCESSABLE_ENTITY, "invalid", _("Some fields are wrong."), faults)


def response(error: ProblemError) -> HttpResponse:
    return JsonResponse(error.problem.model_dump(), status=error.status)


def unavailable(message: str) -> HttpResponse:
    return response(ProblemError(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message))
