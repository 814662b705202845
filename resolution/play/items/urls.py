from django.urls import path

from resolution.play.items import views

urlpatterns = [path("who-has-it/", views.holders, name="holders")]
