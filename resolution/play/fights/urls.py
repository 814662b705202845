from django.urls import include, path

from resolution.play.fights import views

in_campaign = [
    path("fights/", views.fights, name="fights"),
    path("sessions/<int:number>/fights/<int:fight_id>/", views.fight, name="fight"),
    path("sessions/<int:number>/fights/<int:fight_id>/forecast/", views.forecast, name="forecast"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
