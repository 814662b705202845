from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.accounts import access, members
from characters.catalogue import detail_fields, details
from characters.common import links
from characters.common.admin.scoped import ScopedAdmin, current_campaign
from characters.models import Detail, LastImport, Player
from characters.players import player_links


@admin.register(Player)
class PlayerAdmin(ScopedAdmin[Player]):
    add_label = _("Add player")
    list_display = ["shown_name", "character_names"]
    search_fields = ["name", "characters__name", "details"]
    actions = ["replace_cards", "revoke"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).select_related("campaign").prefetch_related("characters")

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        return ["campaign", "name", *detail_fields.fields_for(_details(request), {})]

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        own = detail_fields.fields_for(_details(request), obj.details if obj else {})
        form = type("PlayerForm", (self.form,), own)
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.details = details.updated(obj.details, detail_fields.changed_values(form, _details(request)))
        # Not the link, which another GM may have replaced since this row was read.
        obj.save(update_fields=["name", "details"] if change else None)
        play.live_pages.notify(current_campaign(request), obj.characters.values_list("pk", flat=True))

    def why_not_deletable(self, obj: Player) -> str:
        if obj.characters.all():
            return gettext("A player with a character can be erased but not deleted.")
        return ""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if player := context["original"]:
            members.record_shown(player.campaign, access.gm(request), [player.token])
            link = links.for_phones(request, reverse("player-link", args=[player.token]))
            context |= {"link": link, "qr_code": links.qr_code(link, gettext("The player’s link"))}
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        player_links.close_access(obj)
        play.erasure.delete_own_words(obj)
        LastImport.objects.filter(campaign=obj.campaign).delete()
        super().delete_model(request, obj)

    # The admin's log entries remain after a player is deleted, so the player's name is never logged.

    def log_addition(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        return super().log_addition(request, Player(pk=obj.pk), message)

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        return super().log_change(request, Player(pk=obj.pk), message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return super().log_deletions(request, [Player(pk=player.pk) for player in queryset])  # type: ignore[arg-type]

    @admin.display(description=_("name"), ordering="name")
    def shown_name(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("characters"))
    def character_names(self, player: Player) -> str:
        campaign_id = player.campaign.public_id
        pages = (
            (reverse("character", args=[campaign_id, each.pk]), each) for each in player.characters.all()
        )
        return format_html_join(", ", '<a href="{}"><bdi>{}</bdi></a>', pages)

    @admin.action(description=_("Replace their links and cards, and leave their phones signed in"))
    def replace_cards(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        for player in chosen:
            player_links.replace_card(player)
        self.message_user(request, _("The old links and codes no longer work."), "success")

    @admin.action(description=_("Shut out their phones, links and cards"))
    def revoke(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        for player in chosen:
            player_links.revoke(player, access.gm(request))
        self.message_user(request, _("Their phones, links and codes no longer work."), "success")


def _details(request: HttpRequest) -> QuerySet[Detail]:
    return current_campaign(request).details.filter(about=Detail.About.PLAYER)
