from django.urls import include, path

from resolution.pages.log import views

in_campaign = [
    path("log/", views.log, name="log"),
    path("sessions/<int:number>/log/", views.log, name="session-log"),
    path("sessions/<int:number>/export/", views.export_log, name="export-log"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
