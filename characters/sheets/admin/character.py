from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.catalogue import detail_fields, details
from characters.catalogue.admin import condition_effect_fields
from characters.common.admin.scoped import ScopedAdmin, ScopedInline, current_campaign
from characters.models import Campaign, Character, Detail, HeldMerit, LastingCondition
from characters.sheets import lifecycle
from characters.sheets.admin import player_fields
from characters.sheets.admin.forms import (
    CharacterForm,
    HeldMeritForm,
    HeldMeritFormSet,
    LastingConditionForm,
    draft_sheet,
    item_fields,
    level_fields,
    pool_fields,
)
from characters.sheets.deaths import is_dead, session_deaths
from characters.sheets.frozen.sheet import Sheet
from characters.xp.forms import AwardManyForm


class HeldMeritInline(ScopedInline):
    model = HeldMerit
    form = HeldMeritForm
    formset = HeldMeritFormSet
    fields = ["merit", "tier", "subject"]
    hint = _("What you give here is free, and no restriction is checked. The builder charges XP.")


class ConditionInline(ScopedInline):
    model = LastingCondition
    form = LastingConditionForm
    fields = ["name", "note", "resists_treatment", "visible"]
    hint = _("Injuries and diseases that they bring to the next session.")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        campaign = current_campaign(request)
        return [*self.fields, *(condition_effect_fields(campaign) if campaign.has_supplies else ())]


class DeadFilter(admin.BooleanFieldListFilter):
    """Counts those who have died in the running session."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Character]) -> QuerySet[Character]:
        if self.lookup_val not in ("0", "1"):
            return queryset
        in_play = session_deaths(current_campaign(request))
        dead = Q(pk__in=[pk for pk in in_play if in_play[pk]]) | (Q(dead=True) & ~Q(pk__in=in_play))
        return queryset.filter(dead if self.lookup_val == "1" else ~dead)


# The routes that the buttons beside the form go on to, once it is saved.
AFTER_SAVING = ("retire", "copy-npc", "death-between-sessions")


@admin.register(Character)
class CharacterAdmin(ScopedAdmin[Character]):
    form = CharacterForm
    search_fields = ["species", *Character.SEARCHED]
    list_display_links = ["name"]
    list_filter = ["kind", ("faction", admin.RelatedOnlyFieldListFilter), ("dead", DeadFilter), "retired"]
    actions = ["award_xp", "retire", "bring_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return current_campaign(request).characters.with_sheets().select_related("player")

    def get_list_display(self, request: HttpRequest) -> Any:
        defence = ["defence"] if current_campaign(request).rolls else []
        totals = ["max_health", *defence] if current_campaign(request).system.has_defence else ["upp"]
        return ["number", "name", "kind", "player", "faction", *totals, "skills", "status"]

    def get_fieldsets(self, request: HttpRequest, obj: Character | None = None) -> Any:
        campaign = current_campaign(request)
        system = campaign.system
        who = ["campaign", "name", *player_fields.field_names(obj), "kind", "number", "species", "faction"]
        who += detail_fields.fields_for(_details(request), {})
        # Wounds can't be edited here during a session, because ending the session would overwrite them.
        wounds = system.wound_fields if obj and not play.sessions.is_running(campaign) else ()
        skills = list(level_fields(campaign, obj))
        hint = system.level_help if skills else _("This campaign has no skills yet. Add them under Skills.")
        return [
            (_("Who they are"), {"fields": who}),
            (_("Skills"), {"fields": skills, "classes": ["levels"], "description": hint}),
            (_("Sheet"), {"fields": [*system.character_fields, *wounds]}),
            *_supplies(campaign, obj),
            (_("For GMs"), {"fields": ["gm_notes", *(["in_creation"] if system.has_xp else [])]}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Character | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        own = detail_fields.fields_for(_details(request), obj.details if obj else {})
        for fields in (level_fields, item_fields, pool_fields):
            own |= fields(current_campaign(request), obj)
        form = type("CharacterForm", (CharacterForm,), own)
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def get_inlines(self, request: HttpRequest, obj: Character | None) -> Any:
        has_merits = "merit" in current_campaign(request).system.catalogue
        return [HeldMeritInline, ConditionInline] if has_merits else [ConditionInline]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        campaign = current_campaign(request)
        if context["original"]:
            # Read again, because an invalid form has already set its values on `original`.
            character = context["character"] = campaign.characters.get(pk=context["original"].pk)
            context |= {"sheet": character.sheet(), "copy_name": lifecycle.name_for_copy(character)}
            context["in_session"] = play.sessions.is_running(campaign)
        else:
            context["sheet"] = Sheet(None, "", base_health=campaign.default_health)
        if request.method == "POST":
            context["sheet"] = draft_sheet(campaign, request.POST)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        form.save_player()
        changes = detail_fields.changed_values(form, _details(request))
        obj.details = details.updated(obj.details, changes)
        form.save_faction()
        obj.save()
        form.save_numbers()
        if changes:
            play.live_pages.notify(current_campaign(request), [obj.pk])

    def response_change(self, request: HttpRequest, obj: Character) -> HttpResponse:
        if (route := request.POST.get("_then", "")) in AFTER_SAVING:
            return redirect(route, current_campaign(request).public_id, obj.pk, preserve_request=True)
        return super().response_change(request, obj)

    def get_actions(self, request: HttpRequest) -> Any:
        actions = super().get_actions(request)
        if not current_campaign(request).system.has_xp:
            actions.pop("award_xp", None)
        return actions

    def why_not_deletable(self, obj: Character) -> str:
        if obj.has_played or is_dead(obj):
            return gettext("They are part of the story, so they can be retired but not deleted.")
        if play.sessions.is_running(obj.campaign):
            return gettext("Nobody is deleted while a session runs. Retire them instead.")
        return ""

    @admin.display(description=_("Health"))
    def max_health(self, character: Character) -> int:
        return character.sheet().max_health.value

    @admin.display(description=_("Defence"))
    def defence(self, character: Character) -> int:
        return character.sheet().defence_under(character.campaign).value

    @admin.display(description=_("skills"))
    def skills(self, character: Character) -> str:
        write = character.campaign.system.write_level
        return ", ".join(write(held.skill.name, held.level) for held in character.levels.all())

    @admin.display(description=_("status"))
    def status(self, character: Character) -> str:
        return gettext("Dead") if is_dead(character) else gettext("Retired") if character.retired else ""

    @admin.action(description=_("Award XP…"))
    def award_xp(self, request: HttpRequest, chosen: QuerySet[Character]) -> HttpResponse:
        campaign = current_campaign(request)
        form = AwardManyForm(None, campaign, chosen.values_list("pk", flat=True))
        return render(request, "xp/award.html", {"campaign": campaign, "form": form})

    @admin.action(description=_("Retire"))
    def retire(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        self.update_all(request, chosen, retired=True)

    @admin.action(description=_("Bring out of retirement"))
    def bring_back(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        self.update_all(request, chosen, retired=False)


def _details(request: HttpRequest) -> QuerySet[Detail]:
    return current_campaign(request).details.filter(about=Detail.About.CHARACTER)


def _supplies(campaign: Campaign, character: Character | None) -> list[tuple[Any, dict[str, Any]]]:
    in_play = _(
        "A session is running, and these counts leave out what has happened in it. "
        "Add 100 here, and they have 100 more in play."
    )
    pools = _("Their maximum. They start each session with that much.")
    parts = (
        (_("Items"), item_fields(campaign, character), in_play if play.sessions.is_running(campaign) else ""),
        (_("Pools"), pool_fields(campaign, character), pools),
    )
    return [
        (title, {"fields": list(fields), "classes": ["counts"], "description": hint})
        for title, fields, hint in parts
        if fields
    ]
