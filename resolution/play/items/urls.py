from django.urls import path

from resolution.play.items import views

urlpatterns = [path("c/<slug:campaign_id>/who-has-it/", views.holders, name="holders")]
