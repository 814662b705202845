from django.urls import include, path

from resolution.pages.desk import presence, rulebook, views

in_campaign = [
    path("", views.desk, name="desk"),
    path("alerts/", views.alerts, name="alerts"),
    path("elsewhere/", views.elsewhere, name="elsewhere"),
    path("live/", views.stream, name="desk-stream"),
    path("presence/", presence.report, name="presence"),
    path("rules/", rulebook.rules, name="rules"),
    path("rules/draft/", rulebook.preview, name="draft-rules"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
