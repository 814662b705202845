"""Finding an action's form. Every subclass of `ActionForm` is listed as it is defined."""

from resolution.actions.forms import ACTION_FORMS, ActionForm
from resolution.engine.commands import Command


def forms_by_slug(system: str) -> dict[str, type[ActionForm]]:
    return {form.slug: form for form in _forms(system) if form.slug}


def form_that_amends(command: Command, system: str) -> type[ActionForm] | None:
    return next((form for form in reversed(_forms(system)) if form.can_amend(command)), None)


def _forms(system: str) -> list[type[ActionForm]]:
    """The system's own come last, so that they replace shared ones."""
    return [form for wanted in (None, system) for form in ACTION_FORMS if form.system == wanted]
