from django.urls import path

from characters.players import views

urlpatterns = [
    path("c/<slug:campaign_id>/set-up/players/<int:player_id>/erase/", views.erase, name="erase-player"),
]
