from django.urls import path

from resolution.play.healing import views

urlpatterns = [path("medlab/", views.medlab, name="medlab")]
