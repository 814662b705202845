from django.urls import include, path

from resolution.play.sessions import views

in_campaign = [
    path("sessions/start/", views.start, name="start-session"),
    path("sessions/<int:number>/end/", views.end, name="end-session"),
    path("sessions/<int:number>/reopen/", views.reopen, name="reopen-session"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_campaign))]
