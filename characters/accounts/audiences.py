"""Each view declares who may use it. `AudienceMiddleware` runs no view that declares nothing."""

from collections.abc import Callable, Iterable, Iterator
from enum import Flag, auto
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve

View = Callable[..., Any]
ViewT = TypeVar("ViewT", bound=View)


class Who(Flag):
    ANYONE = auto()
    """Signed in or not. If the address holds a secret, the view checks it."""
    ACCOUNT = auto()
    ADMINISTRATOR = auto()

    GM = auto()
    MARSHAL = auto()
    MEDIC = auto()
    DOOR = auto()
    CREW = GM | MARSHAL | MEDIC | DOOR

    GUEST = auto()
    """A phone that brings a link or a code meant for players, which the view checks."""
    PLAYER = auto()
    WALL = auto()
    PROP = auto()


NOBODY = Who(0)


def allow(*who: Who) -> Callable[[ViewT], ViewT]:
    def declare(view: ViewT) -> ViewT:
        vars(view)["audience"] = reduce(or_, who)
        return view

    return declare


def takes_large_posts(view: ViewT) -> ViewT:
    """A phone's POST to this view is too large or too slow for the phones' queue, and has its own limits."""
    vars(view)["large_posts"] = True
    return view


def takes_long_text(view: ViewT) -> ViewT:
    """A phone's POST to this view waits in the phones' queue, but may be far larger than a tap."""
    vars(view)["long_text"] = True
    return view


def works_when_read_only(view: ViewT) -> ViewT:
    """A POST to this view changes nothing that a hand-over carries. Any other is refused after one."""
    vars(view)["works_when_read_only"] = True
    return view


def for_view(view: View | None) -> Who:
    return getattr(view, "audience", NOBODY)


@cache
def for_route(name: str) -> Who:
    return next(for_view(r.callback) for r in all_routes(get_resolver().url_patterns) if r.name == name)


def for_path(path: str) -> Who:
    return for_view(view_at(path))


def view_at(path: str) -> View | None:
    try:
        return resolve(path).func
    except Resolver404:
        return None


def all_routes(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[URLPattern]:
    for each in patterns:
        yield from all_routes(each.url_patterns) if isinstance(each, URLResolver) else [each]
