from django.urls import include, path

from resolution.pages.wall import views

in_campaign = [
    path("wall/", views.link, name="wall-link"),
    path("wall/revoke/", views.revoke, name="revoke-wall"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(in_campaign)),
    path("wall/<slug:token>/", views.wall, name="wall"),
    path("wall/<slug:token>/live/", views.stream, name="wall-stream"),
]
