"""Every admin page is about exactly one campaign: that of the edited row, or the one in the URL.

So a GM never sees two campaigns at once, and no form can offer or accept another campaign's rows.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ChangeList
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import models, transaction
from django.db.models import BLANK_CHOICE_DASH
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern
from django.utils.http import urlencode
from django.utils.text import slugify
from django.utils.translation import gettext as _

from characters import access, factions, search
from characters.admin.stale import KeepsUntouched, StaleGuard, StaleRowGuard
from characters.audiences import Who, allow
from characters.edits import edited
from characters.form_keys import once
from characters.forms.fields import LineField
from characters.forms.widgets import Suggesting
from characters.models import Campaign, Character, MeritTier
from characters.text import fold

M = TypeVar("M", bound=models.Model)
PRESERVED = "_changelist_filters"
TIDY_LINES: Any = {models.CharField: {"form_class": LineField}}


def current(request: HttpRequest) -> Campaign:
    campaign: Campaign = vars(request)["campaign"]
    return campaign


def rows(model: type[M], campaign: Campaign) -> models.QuerySet[M]:
    paths: dict[type[models.Model], str] = {Campaign: "pk", MeritTier: "merit__campaign"}
    return model._default_manager.filter(**{paths.get(model, "campaign"): campaign.pk})


def scope_choices(field: forms.Field | None, request: HttpRequest) -> forms.Field | None:
    if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
        field.widget = field.widget.widget  # without its pop-ups
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        field.queryset = rows(field.queryset.model, current(request))
        if field.empty_label:
            field.empty_label = _("None")
    elif isinstance(field, forms.ChoiceField):
        field.choices = [
            (value, _("None") if (value, label) in BLANK_CHOICE_DASH else label)
            for value, label in field.widget.choices
        ]
    return field


class ScopedForm(KeepsUntouched[M]):
    """Leaves archived rows out of the choices, unless the edited object already has them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            choices = getattr(field, "queryset", None)
            if choices is not None and hasattr(choices.model, "archived"):
                had = self.initial.get(name)
                ids = [row.pk for row in had] if isinstance(had, list) else [had]
                field.queryset = choices.filter(models.Q(archived=False) | models.Q(pk__in=ids))  # type: ignore[attr-defined]


class NamedForm(StaleGuard[M], ScopedForm[M]):
    """For a row that belongs to a campaign, and whose name is unique in it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The form needs this field so that constraints on `campaign` are validated. It is disabled so that a
        # posted value is ignored.
        field = self.fields["campaign"]
        field.disabled, field.widget = True, forms.HiddenInput()
        self.campaign: Campaign = field.queryset.get()  # type: ignore[attr-defined]
        self.initial["campaign"] = self.campaign.pk

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = rows(type(self.instance), self.campaign).exclude(pk=self.instance.pk)
        if name and fold(name) in map(fold, others.values_list("name", flat=True)):
            raise forms.ValidationError(_("This campaign already has one of that name."))
        return name


class FactionTypedForm(NamedForm[M]):
    """For a row with a faction, which is typed by name so that a new one needs no other page."""

    faction_field: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.faction_field
        self.fields[name].widget = Suggesting(self.campaign.factions.all(), "name")
        self.initial[name] = str(getattr(self.instance, name) or "")

    def clean(self) -> None:
        super().clean()
        if (name := self.faction_field) in self.cleaned_data:
            self.cleaned_data[name] = factions.find(self.campaign, self.cleaned_data[name])

    def save_faction(self) -> None:
        """Call it before saving the row."""
        setattr(self.instance, self.faction_field, factions.saved(self.cleaned_data[self.faction_field]))


class ScopedInline(admin.StackedInline[Any, Any]):
    form = ScopedForm
    formset = StaleRowGuard
    template = "admin/inline.html"
    formfield_overrides = TIDY_LINES
    extra = 0
    max_num = 100

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        return scope_choices(super().formfield_for_dbfield(db_field, request, **kwargs), request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may open the page may edit its rows."""
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ScopedChangeList(ChangeList):
    def get_filters_params(self, params: Any = None) -> Any:
        """Don't treat `campaign` as a filter, so that it stays in every link when filters are cleared."""
        return {key: value for key, value in super().get_filters_params(params).items() if key != "campaign"}


class ScopedAdmin(admin.ModelAdmin[M]):
    form: type[forms.ModelForm[M]] = NamedForm
    formfield_overrides = TIDY_LINES
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    empty_value_display = "–"

    def get_urls(self) -> list[URLPattern]:
        urls = [url for url in super().get_urls() if url.name]
        for url in urls:
            url.callback = allow(Who.GM)(self.in_campaign(url.callback))
        return urls

    def in_campaign(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        def scoped(request: HttpRequest, **kwargs: str) -> HttpResponse:
            if "%00" in request.get_full_path():  # PostgreSQL raises on a NUL
                raise Http404
            public_id = self._campaign_id(request, kwargs.get("object_id"))
            if public_id is None:
                return self.admin_site.index(request, {"destination": request.path})
            campaign = access.campaign(request, public_id)
            if not self.belongs_in(campaign):
                raise Http404
            if request.method != "POST":
                return view(request, **kwargs)
            with transaction.atomic():
                campaign.lock()
                return once(view)(request, **kwargs)

        return scoped

    def _campaign_id(self, request: HttpRequest, object_id: str | None) -> str | None:
        if object_id is not None:
            pk, path = unquote(object_id), "public_id" if self.model is Campaign else "campaign__public_id"
            if not (pk.isascii() and pk.isdigit() and len(pk) < 19):
                raise Http404
            return self.model._default_manager.filter(pk=pk).values_list(path, flat=True).first() or ""
        if named := request.GET.get("campaign") or QueryDict(request.GET.get(PRESERVED)).get("campaign"):
            return slugify(named)
        own = access.campaigns(request)[:2]
        return own[0].public_id if len(own) == 1 else None

    def belongs_in(self, campaign: Campaign) -> bool:
        """Whether the campaign's rules have any use for this model."""
        return True

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        return rows(self.model, current(request))

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[M], search_term: str
    ) -> tuple[models.QuerySet[M], bool]:
        return search.matching(queryset, search_term, self.get_search_fields(request)), False

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", _("Choose…"))])

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ScopedChangeList

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Add the campaign to the filters that the admin preserves between a list and its forms."""
        filters = QueryDict(QueryDict(super().get_preserved_filters(request)).get(PRESERVED), mutable=True)
        filters["campaign"] = current(request).public_id
        return urlencode({PRESERVED: filters.urlencode()})

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.many_to_many:
            kwargs["widget"] = forms.CheckboxSelectMultiple
        elif isinstance(db_field, models.TextField):
            kwargs["widget"] = forms.Textarea({"rows": 4, "dir": "auto"})
        return scope_choices(super().formfield_for_dbfield(db_field, request, **kwargs), request)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Rows are deleted one at a time, never by the bulk action."""
        return obj is not None and not self.why_kept(obj)

    def why_kept(self, obj: M) -> str:
        """The reason why `obj` can't be deleted, or "" if it can be."""
        return ""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if saved := context["original"]:
            context["why_kept"] = self.why_kept(saved)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        only = [form.instance.pk] if isinstance(form.instance, Character) else None
        edited(Campaign.objects.get(pk=current(request).pk), access.gm(request), only=only)

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        super().delete_model(request, obj)
        edited(current(request), access.gm(request))

    def update_all(self, request: HttpRequest, chosen: models.QuerySet[M], **values: object) -> None:
        """Run a bulk action: update the chosen rows, log the changes and tell the user."""
        changed = list(chosen.exclude(**values))
        rows(self.model, current(request)).filter(pk__in=[row.pk for row in changed]).update(**values)
        fields = [str(self.opts.get_field(name).verbose_name) for name in values]  # type: ignore[union-attr]
        for row in changed:
            self.log_change(request, row, [{"changed": {"fields": fields}}])
        edited(current(request), access.gm(request))
        self.message_user(request, _("Changed: %(count)d.") % {"count": len(changed)}, "success")
