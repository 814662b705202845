from django.urls import path

from babylon.server.https import views

urlpatterns = [
    path("go/", views.skip_first_step, name="first-step"),
    path("babylon-desk.pem", views.download_certificate, name="certificate"),
]
