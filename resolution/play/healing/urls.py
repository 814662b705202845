from django.urls import path

from resolution.play.healing import views

urlpatterns = [path("c/<slug:campaign_id>/medlab/", views.medlab, name="medlab")]
