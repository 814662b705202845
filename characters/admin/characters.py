from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import careers, players
from characters.admin.character_form import (
    CharacterForm,
    HeldMeritForm,
    HeldMeritFormSet,
    draft_sheet,
    level_fields,
)
from characters.admin.scope import ScopedAdmin, ScopedInline, current
from characters.admin.site import site
from characters.models import Character, HeldMerit, LastingCondition
from characters.play import play
from characters.sheet import Sheet


class HeldMeritInline(ScopedInline):
    model = HeldMerit
    form = HeldMeritForm
    formset = HeldMeritFormSet
    fields = ["merit", "tier", "subject"]
    hint = _("What you give here is free, and no restriction is checked. The builder charges XP.")


class ConditionInline(ScopedInline):
    model = LastingCondition
    fields = ["name", "note", "resists_treatment", "visible"]
    hint = _("Injuries and diseases that they bring to the next session.")


@admin.register(Character, site=site)
class CharacterAdmin(ScopedAdmin[Character]):
    form = CharacterForm
    search_fields = ["name", "player__name", "species", "faction", "number"]
    list_display_links = ["name"]
    list_filter = ["kind", "faction", "dead", "retired"]
    actions = ["retire", "bring_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return current(request).characters.with_sheets().select_related("player")

    def get_list_display(self, request: HttpRequest) -> Any:
        totals = ["max_health", "defence"] if current(request).system.has_defence else ["upp"]
        return ["number", "name", "kind", "player", "faction", *totals, "skills", "status"]

    def get_fieldsets(self, request: HttpRequest, obj: Character | None = None) -> Any:
        campaign = current(request)
        system = campaign.system
        who = ["campaign", "name", "player_name", "kind", "number", "species", "faction"]
        # Wounds can't be edited here during a session, because ending the session would overwrite them.
        wounds = system.wound_fields if obj and not play().in_session(campaign) else ()
        skills = list(level_fields(campaign, obj))
        hint = system.level_help if skills else _("This campaign has no skills yet. Add them under Skills.")
        return [
            (_("Who they are"), {"fields": who}),
            (_("Skills"), {"fields": skills, "classes": ["levels"], "description": hint}),
            (_("Sheet"), {"fields": [*system.character_fields, *wounds]}),
            (_("For GMs"), {"fields": ["gm_notes", *(["in_creation"] if system.has_xp else [])]}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Character | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = type("CharacterForm", (CharacterForm,), dict(level_fields(current(request), obj)))
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def get_inlines(self, request: HttpRequest, obj: Character | None) -> Any:
        has_merits = "merit" in current(request).system.catalogue
        return [HeldMeritInline, ConditionInline] if has_merits else [ConditionInline]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        campaign = current(request)
        if context["original"]:
            # Read again, because an invalid form has already set its values on `original`.
            character = context["character"] = campaign.characters.get(pk=context["original"].pk)
            context |= {"sheet": character.sheet(), "copy_name": careers.name_for_copy(character)}
            context["in_session"] = play().in_session(campaign)
        else:
            context["sheet"] = Sheet(None, "", base_health=campaign.default_health)
        if request.method == "POST":
            context["sheet"] = draft_sheet(campaign, request.POST)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        players.assign(obj, form.cleaned_data["player_name"])
        obj.save()
        form.save_levels()

    def why_kept(self, obj: Character) -> str:
        if obj.has_played or obj.dead:
            return gettext("They are part of the story, so they can be retired but not deleted.")
        if play().in_session(obj.campaign):
            return gettext("Nobody is deleted while a session runs. Retire them instead.")
        return ""

    @admin.display(description=_("Health"))
    def max_health(self, character: Character) -> int:
        return character.sheet().max_health.value

    @admin.display(description=_("Defence"))
    def defence(self, character: Character) -> int:
        return character.sheet().defence.value

    @admin.display(description=_("skills"))
    def skills(self, character: Character) -> str:
        write = character.campaign.system.write_level
        return ", ".join(write(held.skill.name, held.level) for held in character.levels.all())

    @admin.display(description=_("status"))
    def status(self, character: Character) -> str:
        return gettext("Dead") if character.dead else gettext("Retired") if character.retired else ""

    @admin.action(description=_("Retire"))
    def retire(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        self.update_all(request, chosen, retired=True)

    @admin.action(description=_("Bring out of retirement"))
    def bring_back(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        self.update_all(request, chosen, retired=False)
