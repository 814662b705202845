from django.urls import path

from babylon.server.first_run import views

urlpatterns = [
    path("", views.make_account, name="first-run"),
    path("restore/", views.restore, name="first-run-restore"),
    path("open/", views.open_campaign, name="first-run-open"),
    path("progress/", views.show_progress, name="first-run-progress"),
]
