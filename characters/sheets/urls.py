from django.urls import URLPattern, URLResolver, include, path

from characters.sheets import views
from characters.sheets.portraits import views as portraits
from characters.sheets.table import views as table

on_character = [
    path("", views.sheet, name="character"),
    path("edit/<slug:part>/", views.edit, name="edit-character"),
    path("copy/", views.copy_npc, name="copy-npc"),
    path("retire/", views.set_retired, name="retire"),
    path("death/", views.set_dead, name="death-between-sessions"),
    path("delete/", views.delete, name="delete-character"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("portrait.jpg", portraits.picture, name="portrait-picture"),
]

on_phone = [
    path("portrait/", portraits.phone_portrait, name="phone-portrait"),
    path("portrait.jpg", portraits.phone_picture, name="phone-picture"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/", table.characters, name="characters"),
    path("characters/ticked/", table.act_on_ticked, name="ticked-characters"),
    path("characters/new/", views.new_character, name="new-character"),
    path("characters/<int:character_id>/", include(on_character)),
    path("players/<int:player_id>/new-character/", views.new_character, name="next-character"),
    path("phone/<int:character_id>/", include(on_phone)),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
