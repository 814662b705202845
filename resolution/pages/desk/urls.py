from django.urls import path

from resolution.pages.desk import left_out, search, views

urlpatterns = [
    path("", views.desk, name="desk"),
    path("alerts/", views.alerts, name="alerts"),
    path("elsewhere/", views.elsewhere, name="elsewhere"),
    path("left-out/", left_out.left_out, name="left-out"),
    path("search/", search.search, name="search"),
    path("live/", views.stream, name="desk-stream"),
    path("presence/", views.report_presence, name="presence"),
    path("rules/", views.rules, name="rules"),
    path("rules/draft/", views.preview_rules, name="draft-rules"),
]
