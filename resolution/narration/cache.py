"""Every refetch words the same few entries and skills again, so their words are kept."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language

Tell = TypeVar("Tell", bound=Callable[..., object])


def remembered(tell: Tell) -> Tell:
    """For a function whose words depend only on its arguments, the language and the time zone."""

    @lru_cache(maxsize=2000)
    def told(_language: str, _zone: object, /, *args: Any, **kwargs: Any) -> object:
        return tell(*args, **kwargs)

    @wraps(tell)
    def telling(*args: Any, **kwargs: Any) -> object:
        return told(get_language(), get_current_timezone(), *args, **kwargs)

    return cast(Tell, telling)
