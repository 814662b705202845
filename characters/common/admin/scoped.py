"""Every admin page is about exactly one campaign: that of the edited row, or the one in the URL.

So a GM never sees two campaigns at once, and no form can offer or accept another campaign's rows.
"""

from collections.abc import Callable
from typing import Any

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
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import after_edit
from characters.common import search
from characters.common.admin import edit_log
from characters.common.admin.forms import NamedForm, ScopedForm, campaign_rows
from characters.common.admin.stale_forms import M, RefuseStaleFormSet
from characters.common.form_keys import once
from characters.common.forms import LineField, ParagraphsField
from characters.models import Campaign
from characters.models.catalogue import CatalogueRow

# Translators: nothing is chosen in a list of skills, groups, items or conditions, so it can have no gender.
NO_CHOICE = pgettext_lazy("empty choice", "None")
PRESERVED_FILTERS = "_changelist_filters"
CLEAN_LINES: Any = {models.CharField: {"form_class": LineField}}


def current_campaign(request: HttpRequest) -> Campaign:
    campaign: Campaign = vars(request)["campaign"]
    return campaign


def limit_choices(field: forms.Field | None, request: HttpRequest) -> forms.Field | None:
    if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
        field.widget = field.widget.widget  # without its pop-ups
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        rows = campaign_rows(field.queryset.model, current_campaign(request))
        field.queryset = search.in_name_order(rows) if issubclass(rows.model, CatalogueRow) else rows
        if field.empty_label:
            field.empty_label = NO_CHOICE
    elif isinstance(field, forms.ChoiceField):
        field.choices = [
            (value, NO_CHOICE if (value, label) in BLANK_CHOICE_DASH else label)
            for value, label in field.widget.choices
        ]
    return field


class ScopedInline(admin.StackedInline[Any, Any]):
    form = ScopedForm
    formset = RefuseStaleFormSet
    template = "admin/inline.html"
    formfield_overrides = CLEAN_LINES
    extra = 0
    max_num = 100

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        return limit_choices(super().formfield_for_dbfield(db_field, request, **kwargs), request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may open the page may edit its rows."""
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ScopedChangeList(ChangeList):
    def get_filters_params(self, params: Any = None) -> Any:
        """Don't treat `campaign` as a filter, so that it stays in every link when filters are cleared."""
        return {key: value for key, value in super().get_filters_params(params).items() if key != "campaign"}

    def get_ordering(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> Any:
        ordering = super().get_ordering(request, queryset)
        if not issubclass(self.model, CatalogueRow):
            return ordering
        place = search.place_by_name(campaign_rows(self.model, current_campaign(request)))
        return [
            place.asc() if each == "name" else place.desc() if each == "-name" else each for each in ordering
        ]


class ScopedAdmin(admin.ModelAdmin[M]):
    form: type[forms.ModelForm[M]] = NamedForm
    formfield_overrides = CLEAN_LINES
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    empty_value_display = "–"
    add_label: StrOrPromise
    """For the list's button and the new row's page. Django's own slots in the model's name."""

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
        preserved = QueryDict(request.GET.get(PRESERVED_FILTERS))
        if named := request.GET.get("campaign") or preserved.get("campaign"):
            return slugify(named)
        own = access.campaigns(request)[:2]
        return own[0].public_id if len(own) == 1 else None

    def belongs_in(self, campaign: Campaign) -> bool:
        """Whether the campaign's rules have any use for this model."""
        return True

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        return campaign_rows(self.model, current_campaign(request))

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
        filters = QueryDict(QueryDict(super().get_preserved_filters(request)).get(PRESERVED_FILTERS)).copy()
        filters["campaign"] = current_campaign(request).public_id
        return urlencode({PRESERVED_FILTERS: filters.urlencode()})

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if isinstance(db_field, models.TextField):
            kwargs |= {"form_class": ParagraphsField, "widget": ParagraphsField.widget}
        return limit_choices(super().formfield_for_dbfield(db_field, request, **kwargs), request)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return True

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Rows are deleted one at a time, never by the bulk action."""
        return obj is not None and not self.why_not_deletable(obj)

    def why_not_deletable(self, obj: M) -> str:
        """The reason why `obj` can't be deleted, or "" if it can be."""
        return ""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if saved := context["original"]:
            context["why_not_deletable"] = self.why_not_deletable(saved)
        else:
            context["title"] = self.add_label
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        response = super().history_view(request, object_id, extra_context)
        context = getattr(response, "context_data", {})
        entries = context.get("action_list", ())
        context["edits"] = [(entry, edit_log.describe(entry, self.model)) for entry in entries]
        return response

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        after_edit(Campaign.objects.get(pk=current_campaign(request).pk), access.gm(request))

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        super().delete_model(request, obj)
        after_edit(current_campaign(request), access.gm(request))

    def update_all(self, request: HttpRequest, chosen: models.QuerySet[M], **values: object) -> None:
        """Run a bulk action: update the chosen rows, log the changes and tell the user."""
        changed = list(chosen.exclude(**values))
        rows = campaign_rows(self.model, current_campaign(request))
        rows.filter(pk__in=[row.pk for row in changed]).update(**values)
        for row in changed:
            self.log_change(request, row, edit_log.changed_fields(self.model, *values))
        after_edit(current_campaign(request), access.gm(request))
        # Translators: how many rows of a list were changed.
        self.message_user(request, _("Changed: %(count)d.") % {"count": len(changed)}, "success")
