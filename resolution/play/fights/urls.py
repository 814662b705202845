from django.urls import path

from resolution.play.fights import views

urlpatterns = [
    path("fights/", views.fights, name="fights"),
    path("sessions/<int:number>/fights/<int:fight_id>/", views.fight, name="fight"),
    path("sessions/<int:number>/fights/<int:fight_id>/forecast/", views.forecast, name="forecast"),
]
