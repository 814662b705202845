from django.urls import path

from resolution.story.history import views

urlpatterns = [
    path("sessions/", views.sessions, name="sessions"),
    path("sessions/<int:number>/recap/", views.recap, name="recap"),
    path("sessions/<int:number>/recap/players/", views.recap, {"for_players": True}, name="players-recap"),
    path("sessions/<int:number>/award/", views.award, name="award-session"),
    path("characters/<int:character_id>/history/", views.character, name="character-history"),
    path(
        "characters/<int:character_id>/history/items/<int:item_id>/", views.item_history, name="item-history"
    ),
    path(
        "characters/<int:character_id>/history/pools/<int:pool_id>/", views.pool_history, name="pool-history"
    ),
]
