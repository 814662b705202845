from django.urls import include, path

from characters.sheets import views
from characters.sheets.portraits import views as portraits

on_character = [
    path("copy/", views.copy_npc, name="copy-npc"),
    path("retire/", views.set_retired, name="retire"),
    path("death/", views.set_dead, name="death-between-sessions"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("portrait.jpg", portraits.picture, name="portrait-picture"),
]

in_set_up = [
    path("characters/new/", views.new_character, name="new-character"),
    path("characters/totals/", views.draft_totals, name="draft-totals"),
    path("players/<int:player_id>/new-character/", views.new_character, name="next-character"),
]

on_phone = [
    path("portrait/", portraits.phone_portrait, name="phone-portrait"),
    path("portrait.jpg", portraits.phone_picture, name="phone-picture"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/set-up/", include(in_set_up)),
    path("c/<slug:campaign_id>/set-up/characters/<int:character_id>/", include(on_character)),
    path("c/<slug:campaign_id>/phone/<int:character_id>/", include(on_phone)),
]
