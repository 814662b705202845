from django.urls import path

from resolution.pages.log import views

urlpatterns = [
    path("log/", views.log, name="log"),
    path("sessions/<int:number>/log/", views.log, name="session-log"),
    path("sessions/<int:number>/export/", views.export_log, name="export-log"),
]
