from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class SingleThreadHandler(ASGIHandler):
    """Runs the middleware and the view in one call on a thread. Every view must be synchronous.

    Django's own handler returns to the event loop between steps, which is slow when many phones are busy.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
