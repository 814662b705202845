from django.urls import include, path

from resolution.views import history, holders, recaps

campaign = [
    path("sessions/", history.sessions, name="sessions"),
    path("sessions/<int:number>/export/", history.export_log, name="export-log"),
    path("sessions/<int:number>/recap/", recaps.recap, name="recap"),
    path("sessions/<int:number>/recap/players/", recaps.recap, {"for_players": True}, name="players-recap"),
    path("sessions/<int:number>/award/", recaps.award, name="award-session"),
    path("characters/<int:character_id>/history/", history.character, name="character-history"),
    path("who-has-it/", holders.holders, name="holders"),
    path(
        "characters/<int:character_id>/history/items/<int:item_id>/",
        holders.item_history,
        name="item-history",
    ),
    path(
        "characters/<int:character_id>/history/pools/<int:pool_id>/",
        holders.pool_history,
        name="pool-history",
    ),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(campaign))]
