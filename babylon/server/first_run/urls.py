from django.urls import path

from babylon.server.first_run import views

urlpatterns = [
    path("", views.make_account, name="first-run"),
    path("restore/", views.restore, name="first-run-restore"),
]
