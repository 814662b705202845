"""What a program can use of the product: its Python names and parameters, routes, actions and flags."""

import ast
import inspect
import pkgutil
from argparse import _SubParsersAction
from enum import EnumType
from functools import cache
from importlib import import_module
from inspect import Parameter
from pathlib import Path

from django.urls import URLResolver, get_resolver

import babylon
from babylon import cli
from characters.models import Campaign
from characters.systems import SYSTEMS
from resolution import systems
from resolution.views.phone_taps import TAPS

PACKAGES = ("babylon", "characters", "resolution")
ROOT = Path(babylon.__file__).parent.parent
MARKS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**", Parameter.KEYWORD_ONLY: ":"}


def describe():
    names = {}
    for module, tree in _modules():
        names[module] = None
        for name in _defined(tree.body, module):
            path = f"{module}:{name}"
            thing = pkgutil.resolve_name(path)
            names[path] = parameters(thing)
            for member in sorted(members(thing)):
                names[f"{path}.{member}"] = parameters(getattr(thing, member, None))
    return {"names": names, "addresses": sorted(addresses())}


def broken(released):
    """Each part of a released interface that a program could no longer use."""
    yield from (f"{each} is gone" for each in sorted(set(released["addresses"]) - set(addresses())))
    for path, was in released["names"].items():
        try:
            now = parameters(_find(path), ours_only=False)
        except (ImportError, AttributeError):
            yield f"{path} is gone"
            continue
        if was is not None and not (now is not None and accepts(now, was)):
            yield f"{path} took ({was}), and takes ({now})"


def parameters(thing, *, ours_only=True):
    """`a b= :c *rest`, where = marks a default and : a keyword-only parameter."""
    if not (callable(thing) and (_is_ours(thing) or not ours_only)):
        return None
    if isinstance(thing, EnumType):
        # Python's own signature for these differs between its versions.
        return "value"
    try:
        taken = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    return " ".join(f"{MARKS.get(p.kind, '')}{p.name}{'=' * (p.default is not p.empty)}" for p in taken)


def accepts(now, was):
    """Whether every call that suited `was` suits `now`."""
    now, was = now.split(), was.split()
    in_order = [[each.rstrip("=") for each in side if each[0] not in ":*"] for side in (now, was)]
    names = {each.strip(":=") for each in now}
    required = [
        {each.lstrip(":") for each in side if each[0] != "*" and each[-1] != "="} for side in (now, was)
    ]
    return (
        in_order[0][: len(in_order[1])] == in_order[1]
        and all(each.strip(":=") in names for each in was)
        and required[0] <= required[1]
    )


def members(thing):
    """What a class of ours declares or inherits from another of ours, or sets on `self`."""
    ours = filter(_is_ours, thing.__mro__) if inspect.isclass(thing) else ()
    return {name for each in ours for name in _class_members(each.__module__).get(each.__name__, ())}


def addresses():
    yield from _routes(get_resolver().url_patterns)
    yield from (f"phone tap {name}" for name in TAPS)
    for rules in SYSTEMS:
        for name, form in systems.of(Campaign(rules=rules)).actions.items():
            yield from (f"{rules} action {name} {field}" for field in form.base_fields)
    yield from _flags(cli.parser())


def _find(path):
    module, _, name = path.partition(":")
    owner, _, member = name.partition(".")
    thing = pkgutil.resolve_name(f"{module}:{owner}")
    if member in members(thing):
        # A dataclass's field, a form's field or an attribute of `self` isn't on the class.
        return getattr(thing, member, None)
    return getattr(thing, member) if member else thing


def _is_ours(thing):
    return (getattr(thing, "__module__", None) or "").partition(".")[0] in PACKAGES


def _modules():
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if "migrations" not in parts and "__main__" not in parts:
            yield ".".join(parts).removesuffix(".__init__"), ast.parse(file.read_text("utf-8"))


def _defined(statements, module=None):
    names = set(getattr(import_module(module), "__all__", ())) if module else set()
    for statement in statements:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names |= {node.id for node in _stores(statement, ast.Name)}
    return sorted(name for name in names if not name.startswith("_"))


def _stores(tree, kind):
    targets = getattr(tree, "targets", None) or [getattr(tree, "target", tree)]
    nodes = (node for target in targets for node in ast.walk(target))
    return [node for node in nodes if isinstance(node, kind) and isinstance(node.ctx, ast.Store)]


@cache
def _class_members(module):
    found = {}
    for each in ast.parse(inspect.getsource(import_module(module))).body:
        if isinstance(each, ast.ClassDef):
            own = [n.attr for n in _stores(each, ast.Attribute) if getattr(n.value, "id", "") == "self"]
            found[each.name] = {*_defined(each.body), *(name for name in own if not name.startswith("_"))}
    return found


def _routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"route {each.name} /{prefix}{each.pattern}"


def _flags(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                yield from _flags(command)
        else:
            for flag in action.option_strings or [action.dest.upper()]:
                yield from (
                    f"{parser.prog} {flag} {choice}".strip() for choice in ["", *(action.choices or ())]
                )
