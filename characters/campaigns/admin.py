from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns import club_words, switches
from characters.campaigns.club_words import with_words
from characters.campaigns.forms import CampaignForm, OwnRulesForm
from characters.campaigns.systems import ATTACK_SETTINGS, HEALTH_SETTINGS, OWN_RULES, SWITCHES, TEST_SETTINGS
from characters.common.admin.scoped import ScopedAdmin, current_campaign
from characters.common.admin.stale_forms import RefuseStaleForm
from characters.models import Campaign

FOLDED = "collapse"
NEWER_SETTINGS = ("language", "contests", "two_skills", *SWITCHES)


class CampaignSettingsForm(RefuseStaleForm[Campaign], CampaignForm, OwnRulesForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page that was opened before an upgrade lacks these. An unticked box still posts its first value.
        for each in (self[name] for name in NEWER_SETTINGS if self.is_bound and name in self.fields):
            each.field.disabled = not (each.html_name in self.data or each.html_initial_name in self.data)

    def clean(self) -> None:
        super().clean()
        for name in SWITCHES:
            if getattr(self.instance, name) and self.cleaned_data.get(name) is False:
                for why in switches.obstacles(self.instance, name):
                    self.add_error(name, why)


@admin.register(Campaign)
class CampaignAdmin(ScopedAdmin[Campaign]):
    form = CampaignSettingsForm
    readonly_fields = ["rules_name"]

    def get_urls(self) -> list[URLPattern]:
        listing = "characters_campaign_changelist"
        rest = [url for url in super().get_urls() if url.name != listing]
        index = allow(Who.ACCOUNT)(self.admin_site.admin_view(self.admin_site.index))
        return [path("", index, name=listing), *rest]

    def get_fieldsets(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        system = current_campaign(request).system
        phones = ["self_service"] if current_campaign(request).has_supplies else []
        rulings = _(
            "The published rules leave these open. The rules page shows your choices as house rulings."
        )
        general = ["name", "rules_name", "time_zone", "language", *system.campaign_fields, *phones]
        general = [name for name in general if name != "flaw_limit" or current_campaign(request).has_flaws]
        open_questions = [name for name in system.rulings if name not in OWN_RULES]
        house = (_("House rulings"), {"fields": open_questions, "description": rulings, "classes": [FOLDED]})
        own_words = _("What your club calls these. Leave a box empty to keep its word.")
        word_fields = [f"{name}_word" for name in system.words]
        words = (_("Your own words"), {"fields": word_fields, "description": own_words, "classes": [FOLDED]})
        # A program written before these settings existed posts none of them, and leaves them as they are.
        if "dice" not in system.rulings or (request.method == "POST" and "dice" not in request.POST):
            return [(None, {"fields": general}), words, house]
        return [
            (None, {"fields": general}),
            words,
            (_("What the game has"), {"fields": SWITCHES, "classes": [FOLDED]}),
            (_("Tests"), {"fields": TEST_SETTINGS, "classes": [FOLDED, "with-odds"]}),
            (_("Attacks"), {"fields": ATTACK_SETTINGS, "classes": [FOLDED]}),
            (with_words(_("%(Health_word)s and healing")), {"fields": HEALTH_SETTINGS, "classes": [FOLDED]}),
            house,
        ]

    @admin.display(description=_("rules"))
    def rules_name(self, campaign: Campaign) -> str:
        return str(campaign.rules_name)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        obj.save()
        shown_to_others = {"language", "self_service", *SWITCHES}
        if shown_to_others & {*form.changed_data} or obj.club_words != club_words.active():
            play.live_pages.notify_everyone(obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Campaigns are added on the `new-campaign` page, not in the admin."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return access.gm(request).is_superuser and super().has_delete_permission(request, obj)

    def why_not_deletable(self, obj: Campaign) -> str:
        if play.sessions.is_running(obj):
            return gettext("A campaign can’t be deleted while its session runs.")
        return ""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Report nothing as protected: all of a campaign's rows are deleted with it, even those in use."""
        campaign = current_campaign(request)
        related = (campaign.characters, campaign.players)
        counts = {capfirst(rows.model._meta.verbose_name_plural): rows.count() for rows in related}
        return [], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        for player in obj.players.all():
            play.live_pages.disconnect(player)
        play.live_pages.disconnect(obj)
        obj.delete()

    def response_post_save_change(self, request: HttpRequest, obj: Campaign) -> Any:
        return redirect("settings", obj.public_id)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, _("%(name)s is deleted.") % {"name": obj_display}, "success")
        return redirect("admin:index")
