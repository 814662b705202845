from django.urls import path

from resolution.pages.desk import views

urlpatterns = [
    path("", views.desk, name="desk"),
    path("alerts/", views.alerts, name="alerts"),
    path("elsewhere/", views.elsewhere, name="elsewhere"),
    path("live/", views.stream, name="desk-stream"),
    path("presence/", views.report_presence, name="presence"),
    path("rules/", views.rules, name="rules"),
    path("rules/draft/", views.preview_rules, name="draft-rules"),
]
